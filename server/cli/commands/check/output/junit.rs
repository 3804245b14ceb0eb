//! JUnit XML: a suite for each file, with a failed case for each diagnostic or else one that passed.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::concise::format_concise;
use crate::commands::check::report::{LocatedDiagnostic, Report};
use crate::console::escape_controls;

type Xml = Writer<Vec<u8>>;

pub fn format_document(reports: &[Report]) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .and_then(|()| write_group(&mut xml, ["testsuites", "reglet"], reports, write_suite))
        .expect("memory accepts any text");
    String::from_utf8_lossy_owned(xml.into_inner()) + "\n"
}

/// An element that counts the cases in `reports`, and holds what `write_report` writes for them.
fn write_group(
    xml: &mut Xml,
    [element, name]: [&str; 2],
    reports: &[Report],
    write_report: fn(&mut Xml, &Report) -> io::Result<()>,
) -> io::Result<()> {
    let counts = || reports.iter().map(|report| report.diagnostics.len());
    let tests = counts().map(|count| count.max(1)).sum::<usize>().to_string();
    let failures = counts().sum::<usize>().to_string();
    xml.create_element(element)
        .with_attributes([
            ("name", name),
            ("tests", &tests),
            ("failures", &failures),
            ("errors", "0"),
        ])
        .write_inner_content(|xml| {
            reports.iter().try_for_each(|report| write_report(xml, report))
        })?;
    Ok(())
}

fn write_suite(xml: &mut Xml, report: &Report) -> io::Result<()> {
    write_group(
        xml,
        ["testsuite", &escape_controls(&report.name)],
        std::slice::from_ref(report),
        write_cases,
    )
}

fn write_cases(xml: &mut Xml, report: &Report) -> io::Result<()> {
    let file = escape_controls(&report.name);
    if report.diagnostics.is_empty() {
        let attributes = [("name", "reglet"), ("classname", &file)];
        xml.create_element("testcase").with_attributes(attributes).write_empty()?;
    }
    for diagnostic in &report.diagnostics {
        // Readers merge cases that have one name.
        let name = format!(
            "{} at {}:{}",
            diagnostic.rule.name(),
            diagnostic.start.line,
            diagnostic.start.column
        );
        xml.create_element("testcase")
            .with_attributes([("name", name.as_str()), ("classname", &file)])
            .write_inner_content(|xml| write_failure(xml, &file, diagnostic))?;
    }
    Ok(())
}

fn write_failure(xml: &mut Xml, file: &str, diagnostic: &LocatedDiagnostic) -> io::Result<()> {
    xml.create_element("failure")
        .with_attributes([
            ("type", diagnostic.level.name()),
            ("message", &escape_controls(&diagnostic.message)),
        ])
        .write_text_content(BytesText::new(&format_concise(file, diagnostic)))?;
    Ok(())
}
