//! Each parameter's path, as one page that needs no other file and has no script.

use super::{Parameter, Spsa};
use crate::support::output::Kind;

const PAGE: &str = include_str!("../../pages/tuning/plot.html");
/// The area of a chart's path, in the 400 by 190 units of its picture.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 384.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 168.0;

pub const PLOT: Kind = Kind {
    name: "a Ninefold tuning plot",
    begins: |head| String::from_utf8_lossy(head).contains("<!-- Ninefold tuning plot -->"),
};

pub fn plot(spsa: &Spsa) -> String {
    let charts = spsa.current().enumerate().map(|(index, (parameter, value))| {
        let path = spsa.path.iter().map(|(games, values)| (*games, values[index]));
        let path: Vec<_> = path.chain([(spsa.games(), value)]).collect();
        format!(
            "<figure><figcaption><b>{}</b><span>{} → <b>{}</b></span></figcaption>\n{}</figure>",
            escape(&parameter.name),
            parameter.start,
            parameter.settle(value),
            chart(parameter, &path, spsa.settings.games()),
        )
    });
    let content = format!(
        "<p>{}. Each chart shows a value against the games played. The dashed line is its start, \
         and an orange line is its minimum or maximum.</p>\n<main>\n{}\n</main>\n\
         <p>For <code>ninefold match --engine</code>:</p>\n<pre>{}</pre>",
        spsa.headline(),
        charts.collect::<Vec<_>>().join("\n"),
        escape(&spsa.options()),
    );
    PAGE.replace("<!-- CONTENT -->", &content)
}

fn chart(parameter: &Parameter, path: &[(u64, f64)], games: u64) -> String {
    // Showing at least the size of a shift keeps a value that hardly moves from looking wild.
    let reach = [parameter.start - parameter.c_end / 2.0, parameter.start + parameter.c_end / 2.0];
    let values = || path.iter().map(|&(_, value)| value).chain(reach);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let (low, high) = (low - (high - low) / 20.0, high + (high - low) / 20.0);
    let x = |played: f64| LEFT + (RIGHT - LEFT) * played / games as f64;
    let y = |value: f64| BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low);
    let level = |class: &str, value: f64| {
        format!(
            r#"<line class="{class}" x1="{LEFT}" x2="{RIGHT}" y1="{0:.1}" y2="{0:.1}"/>"#,
            y(value)
        )
    };

    let mut parts = Vec::new();
    for (value, label) in ticks(low, high) {
        let (x, y) = (LEFT - 6.0, y(value) + 4.0);
        parts.push(level("grid", value));
        parts.push(format!(r#"<text x="{x}" y="{y:.1}" text-anchor="end">{label}</text>"#));
    }
    for (played, label) in ticks(0.0, games as f64) {
        let (x, y) = (x(played), BOTTOM + 18.0);
        parts.push(format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#));
    }
    parts.push(level("start", parameter.start));
    let bounds = [parameter.min, parameter.max].into_iter();
    parts.extend(bounds.filter(|it| (low..=high).contains(it)).map(|it| level("bound", it)));
    let mut points = path.iter().map(|&(played, value)| (x(played as f64), y(value)));
    let line: Vec<String> = points.clone().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    parts.push(format!(r#"<polyline points="{}"/>"#, line.join(" ")));
    parts.extend(
        points.next_back().map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"/>"#)),
    );
    let name = escape(&parameter.name);
    format!(r#"<svg viewBox="0 0 400 190" role="img" aria-label="{name}">{}</svg>"#, parts.concat())
}

/// Up to eight round numbers in a range, with their labels.
fn ticks(low: f64, high: f64) -> impl Iterator<Item = (f64, String)> {
    let least_step = (high - low) / 7.0;
    let unit = 10f64.powf(least_step.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * unit);
    let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * unit);
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    let values = (0..8).map(move |index| ((low / step).ceil() + f64::from(index)) * step);
    values.filter(move |&value| value <= high).map(move |it| (it, format!("{it:.decimals$}")))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
