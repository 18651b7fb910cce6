//! Draws the scoreboard as an SVG: two bars for each agent, divided by grade.

use super::grade::Grade;
use super::tally::{self, Tally};

const WIDTH: usize = 820;
const MARGIN: usize = 20;
const BARS_TOP: usize = 112;
const BAR_LEFT: usize = 200;
const BAR_WIDTH: usize = 490;
const BAR_HEIGHT: usize = 20;
const BAR_STEP: usize = 24;
const AGENT_STEP: usize = 62;
/// A narrower part of a bar has no room for its count.
const NARROWEST_LABELLED: f64 = 16.0;
const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";

/// The fill and the ink on it. They differ in lightness too, for readers who cannot tell the hues.
fn colours(grade: Grade) -> (&'static str, &'static str) {
    match grade {
        Grade::Right => ("#b6d7f2", INK),
        Grade::Refused => ("#e6e8eb", INK),
        Grade::Reformatted => ("#f2b84b", INK),
        Grade::Damaged => ("#b42318", "#ffffff"),
    }
}

pub(super) fn draw(tally: &Tally<'_>, case_count: usize) -> String {
    let height = BARS_TOP + AGENT_STEP * tally.agents.len();
    let title =
        format!("The same {case_count} edits, sent to {} coding agents", tally.agents.len());
    let caveat =
        "Two thirds have a slip or an awkward file by design, so these are not rates in real use.";
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' width='{WIDTH}' \
         role='img' font-family='Helvetica, Arial, sans-serif' font-size='13'>\n\
         <title>{title}</title>\n<rect width='100%' height='100%' rx='8' fill='#ffffff'/>\n"
    );
    svg += &text(MARGIN, 34, INK, "font-size='18' font-weight='bold'", &title);
    svg += &text(MARGIN, 56, FAINT_INK, "", caveat);
    svg += &legend();
    for (index, agent) in tally.agents.iter().enumerate() {
        let top = BARS_TOP + AGENT_STEP * index;
        svg += &text(MARGIN, top + 15, INK, "font-weight='bold'", agent.title);
        svg += &text(MARGIN, top + 15 + BAR_STEP, FAINT_INK, "", agent.version);
        for (with_v4a, top) in [(false, top), (true, top + BAR_STEP)] {
            svg += &text(BAR_LEFT - 8, top + 15, INK, "text-anchor='end'", tally::mode(with_v4a));
            svg += &bar(top, tally.counts(agent, with_v4a, None));
        }
    }
    svg + "</svg>\n"
}

fn legend() -> String {
    let mut svg = String::new();
    for (index, grade) in Grade::ALL.into_iter().enumerate() {
        let left = BAR_LEFT + 122 * index;
        svg += &format!(
            "<rect x='{left}' y='78' width='14' height='14' fill='{}'/>\n",
            colours(grade).0
        );
        svg += &text(left + 20, 90, INK, "", grade.title());
    }
    svg
}

fn bar(top: usize, counts: [usize; 4]) -> String {
    let total: usize = counts.iter().sum();
    let mut svg = String::new();
    let mut left = BAR_LEFT as f64;
    for (grade, count) in Grade::ALL.into_iter().zip(counts).filter(|(_, count)| *count > 0) {
        let width = (BAR_WIDTH * count) as f64 / total as f64;
        let (fill, ink) = colours(grade);
        svg += &format!(
            "<rect x='{left:.1}' y='{top}' width='{width:.1}' height='{BAR_HEIGHT}' fill='{fill}'/>\n"
        );
        if width >= NARROWEST_LABELLED {
            let middle = (left + width / 2.0).round() as usize;
            svg += &text(
                middle,
                top + 14,
                ink,
                "text-anchor='middle' font-size='12'",
                &count.to_string(),
            );
        }
        left += width;
    }
    let [.., damaged] = counts;
    let ink = if damaged > 0 { colours(Grade::Damaged).0 } else { FAINT_INK };
    svg + &text(BAR_LEFT + BAR_WIDTH + 12, top + 15, ink, "", &format!("{damaged} damaged"))
}

fn text(x: usize, y: usize, ink: &str, attributes: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x}' y='{y}' fill='{ink}' {attributes}>{content}</text>\n")
}
