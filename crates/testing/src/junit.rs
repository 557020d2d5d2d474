//! Results as JUnit XML, which CI services show.

use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::{Failure, Report, TestResult, portable};

type Xml = Writer<Vec<u8>>;

/// A suite for each file and a case for each test. Every time is 0, so two runs give the same bytes.
pub fn junit(report: &Report) -> String {
    let untimed = |result: &TestResult| TestResult { duration: Duration::ZERO, ..result.clone() };
    document(&report.results.iter().map(untimed).collect::<Vec<_>>())
}

/// As [`junit`], with the time that each test took.
pub fn junit_with_times(report: &Report) -> String {
    document(&report.results)
}

fn document(results: &[TestResult]) -> String {
    let mut xml = Xml::new_with_indent(Vec::new(), b' ', 2);
    write(&mut xml, results).expect("writing to memory cannot fail");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn write(xml: &mut Xml, results: &[TestResult]) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(xml, "testsuites", "pawprint", results, |xml| {
        results.chunk_by(|a, b| a.file == b.file).try_for_each(|suite| {
            let file = portable(&suite[0].file);
            let cases = |xml: &mut Xml| suite.iter().try_for_each(|one| case(xml, &file, one));
            group(xml, "testsuite", &file, suite, cases)
        })
    })
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    results: &[TestResult],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let count =
        |tag| results.iter().filter(|result| fault(result) == Some(tag)).count().to_string();
    let [name, tests] = [legal(name), results.len().to_string()];
    let [failures, errors] = ["failure", "error"].map(count);
    let attributes =
        [("name", &*name), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    let time = seconds(results.iter().map(|result| result.duration).sum());
    let element = xml.create_element(tag).with_attributes(attributes);
    element.with_attribute(("time", &*time)).write_inner_content(content)?;
    Ok(())
}

fn case(xml: &mut Xml, file: &str, result: &TestResult) -> io::Result<()> {
    let (name, file, line) = (legal(&result.name), legal(file), result.line.to_string());
    let attributes = [("name", &*name), ("classname", &file), ("file", &file), ("line", &line)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let element = element.with_attribute(("time", &*seconds(result.duration)));
    let Some(tag) = fault(result) else { return element.write_empty().map(drop) };
    // Most readers show only one failure for a case.
    let text = legal(&Failure::render_all(&result.failures, false).join("\n"));
    element.write_inner_content(|xml| {
        let message = ("message", text.lines().next().unwrap_or_default());
        let failure = xml.create_element(tag).with_attribute(message);
        failure.write_text_content(BytesText::new(&text)).map(drop)
    })?;
    Ok(())
}

fn seconds(duration: Duration) -> String {
    format!("{:.3}", duration.as_secs_f64())
}

/// The element that tells what went wrong.
fn fault(result: &TestResult) -> Option<&'static str> {
    (!result.passed()).then(|| if result.has_error() { "error" } else { "failure" })
}

/// Without the characters that XML cannot hold, even escaped.
fn legal(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{FFFE}' | '\u{FFFF}'), "")
}
