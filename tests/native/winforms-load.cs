// Constructs every form in this assembly. With a non-empty argument, also checks that each form
// has a control with that text, and that no control overlaps a sibling or leaves its parent.
using System;
using System.Collections.Generic;
using System.Drawing;
using System.Linq;
using System.Windows.Forms;

static class FormLoader
{
    static IEnumerable<Control> ListControls(Control root) =>
        root.Controls.Cast<Control>().SelectMany(ListControls).Prepend(root);

    static IEnumerable<string> ListViolations(Control parent)
    {
        if (parent is TabControl || parent is UpDownBase) yield break;
        var children = parent.Controls.Cast<Control>().ToList();
        foreach (var child in children)
        {
            var content = Rectangle.Inflate(child.Bounds, -2, -2);
            if (!parent.ClientRectangle.Contains(content) && child.Dock == DockStyle.None)
                yield return $"{child.Name} {child.Bounds} is outside {parent.Name}";
            foreach (var other in children.TakeWhile(other => other != child))
                if (other.Bounds.IntersectsWith(content))
                    yield return $"{child.Name} {child.Bounds} overlaps {other.Name} {other.Bounds}";
        }
    }

    static int Main(string[] arguments)
    {
        var expectedText = arguments[0];
        var errors = new List<string>();
        var types = typeof(FormLoader).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Form)));
        if (!types.Any()) errors.Add("the assembly has no form");
        foreach (var type in types)
        {
            var controls = ListControls((Form)Activator.CreateInstance(type)).ToList();
            Console.WriteLine($"{type.Name}: {controls.Count - 1} controls");
            if (controls.Count == 1) errors.Add($"{type.Name} has no control");
            if (expectedText == "") continue;
            if (controls.All(control => control.Text != expectedText))
                errors.Add($"{type.Name} has no control with the text {expectedText}");
            errors.AddRange(controls.SelectMany(ListViolations));
        }
        errors.ForEach(Console.Error.WriteLine);
        return errors.Count == 0 ? 0 : 1;
    }
}
