//! The tree of controls that the `Controls.Add` calls build.

use rustc_hash::FxHashMap;

use super::classes::{Role, find_class};
use super::form::Control;

/// Sets the class, the children and the tab index of each control.
pub fn link_children(text: &str, controls: &mut Vec<Control>, indexes: &FxHashMap<&str, usize>) {
    let additions = controls.iter().enumerate().skip(1);
    let additions =
        additions.filter_map(|(index, c)| Some((c.addition?.argument, c.parent?, index)));
    let mut additions = Vec::from_iter(additions);
    additions.sort_unstable();
    let mut free_tab_indexes = vec![0; controls.len()];
    for &(_, parent, child) in &additions {
        let tab_index = controls[child].properties.tab_index.unwrap_or(free_tab_indexes[parent]);
        free_tab_indexes[parent] = free_tab_indexes[parent].max(tab_index.saturating_add(1));
        controls[child].tab_index = tab_index;
        controls[parent].children.push(child);
        controls[child].class = find_class(controls[child].type_name.unwrap_or_default().of(text));
    }
    for &(_, parent, child) in &additions {
        // Only a tab control accepts a tab page, whatever its class is called.
        if controls[child].class.name == "TabPage" {
            controls[parent].class = find_class("TabControl");
        }
    }
    for (_, _, split) in additions {
        if controls[split].class.role != Role::SplitContainer {
            continue;
        }
        let panels = ["Panel1", "Panel2"].map(|member| {
            let name = format!("{}.{member}", controls[split].name);
            let panel = indexes.get(name.as_str()).copied().unwrap_or_else(|| {
                controls.push(Control::new(&name, controls[split].head));
                controls.len() - 1
            });
            controls[panel].head = controls[split].head;
            (controls[panel].parent, controls[panel].class) = (Some(split), find_class("Panel"));
            panel
        });
        controls[split].children = panels.into();
    }
}
