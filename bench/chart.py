"""Draws the headline: our lead over the fastest peer, on roads and on genomes."""

import math
from xml.sax.saxutils import escape

from bench import report
from bench.timing import BenchError, Result

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 250, 150, 74, 28
GENOME_TITLES = {
    "ecoli": "E. coli",
    "pfalciparum": "P. falciparum",
    "chrx": "human chrX",
    "copies": "20 near-identical E. coli",
}


def bars(roads: list[Result], genomes: list[Result], peer: str) -> list[tuple[str, float, str]]:
    """Each bar's label, lead and note."""
    found = []
    for (group, size), members in report.by_group(roads).items():
        leads = [member.peers[peer].ratio for member in members]
        label = f"{len(members)} {group} roads of {size:,}"
        found.append((label, report.mean_lead(members, peer), f"least {report.times(min(leads))}"))
    for genome in genomes:
        label = f"{GENOME_TITLES[genome.name]}, {genome.size / 1e6:.0f} Mbp"
        found.append((label, genome.peers[peer].ratio, report.duration(genome.ours.seconds)))
    return found


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(roads: list[Result], genomes: list[Result]) -> str:
    timed = [result for result in roads + genomes if result.peers]
    if not timed:
        raise BenchError("the chart needs a peer in the suite roads or genomes")
    peer = min(timed[0].peers, key=lambda name: report.mean_lead(timed, name))
    rows = bars(roads, genomes, peer)
    most = math.ceil(max(1, *(lead for _, lead, _ in rows)))
    unit = (WIDTH - LEFT - RIGHT) / most
    bottom = TOP + ROW * len(rows)
    title = f"Times faster than {peer} with LCP"
    subtitle = f"Whole process; geometric means over roads. {report.machine()}."
    grey, centred = 'fill="#555"', 'text-anchor="middle"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 36}" '
        f'width="{WIDTH}" font-family="sans-serif" font-size="13">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 30, title, 'font-size="18" font-weight="bold"'),
        text(16, 52, subtitle, grey),
    ]
    for tick in range(0, most + 1, math.ceil(most / 10)):
        x = LEFT + tick * unit
        parts.append(f'<path d="M{x:.0f} {TOP - 4}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x, bottom + 18, f"{tick}\N{MULTIPLICATION SIGN}", f"{grey} {centred}"))
    for index, (label, lead, note) in enumerate(rows):
        y = TOP + ROW * index
        parts += [
            text(LEFT - 10, y + 15, label, 'text-anchor="end"'),
            f'<rect x="{LEFT}" y="{y}" width="{lead * unit:.0f}" height="20" fill="#0072b2"/>',
            text(LEFT + lead * unit + 6, y + 15, f"{report.times(lead)} ({note})"),
        ]
    parts.append(f'<path d="M{LEFT + unit:.0f} {TOP - 4}V{bottom}" stroke="#e69f00"/>')
    return "\n".join([*parts, "</svg>\n"])
