"""A text as a sequence of processing steps, each with the quantities that belong to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from isopleth.tables.text.mentions import Measure, Mention, find_mentions, normalised

# The first that matches at a place wins. "heat" is any heating that the text does not name more closely, and
# "aside" is what has temperatures and times that belong to no treatment.
_WORDS = {
    "solution": r"solution[- ]?(?:heat[- ])?(?:treat|anneal)\w*|solutioni[sz]\w*|solutioned|"
    r"solution(?= at| temp)|austeni[tz]\w*(?:ed|ing|ation)|固溶",
    "homog": r"homogeni[sz]\w*(?:[- ](?:anneal|heat[- ]treat)\w*)?|均匀化",
    "anneal": r"anneal\w*|recrystalli[sz]\w*|normali[sz](?:ed|ing|ation)|stress[- ]relie\w*|退火|正火",
    "age": r"(?:over|pre|peak)?-?(?:aged|age?ing)|age[- ]harden\w*|precipitation[- ](?:harden|treat)\w*|时效",
    "temper": r"(?:aus)?temper(?:ed|ing|s)?|partition(?:ed|ing)|回火",
    "sinter": r"sinter\w*|(?-i:SPS|HIP)(?:ed)?|hot[- ](?:isostatic\w*[- ])?press\w*|烧结",
    "cold": r"(?:cold|cryo)[- ]?(?:roll|work|draw|deform|swag|forg|reduc)\w*|(?-i:CR|HPT|ECAP)|冷轧",
    "hot": r"(?:hot|warm)[- ]?(?:roll|work|deform|forg|extru)\w*|forg(?:ed|ing)|extru(?:ded|sion)|热轧|锻",
    "roll": r"roll(?:ed|ing)|swag(?:ed|ing)|drawn",
    "mill": r"(?:ball[- ])?mill(?:ed|ing)|mechanical\w*[- ]alloy\w*|球磨",
    "printed": r"(?-i:SLM|L-?PBF|DED|LMD|LENS|EBM|WAAM)|additive\w*|laser[- ](?:melt|clad|powder|metal|engineer)\w*",
    "cast": r"cast(?:ing)?|(?:re)?melt(?:ed|ing)?|铸|熔炼",
    "quench": r"quench\w*|water[- ]cool\w*|cool\w* in (?:water|oil)|(?-i:WQ|OQ)|淬火|水淬|水冷",
    "air": r"air[- ]cool\w*|cool\w* in (?:the |still )?air|空冷",
    "furnace": r"furnace[- ]cool\w*|cool\w* (?:in|inside|with) (?:the |a )?furnace|slow\w*[- ]cool\w*|炉冷",
    "aside": r"cool(?:ed|ing)|coil(?:ed|ing)|test(?:ed|ing|s?(?= (?:at|temp|w[ae])))|measured|dried|etch\w*|pickl\w*|"
    r"preheat\w*|polish\w*|finish(?:ing)?(?= temp)",
    "heat": r"(?:re)?heat(?:ed|ing|[- ]?treat\w*)?|h[eo]ld(?:ing)?|soak\w*|kept|isotherm\w*|"
    r"thermal\w*[- ]treat\w*|保温|加热|热处理",
}
HEAT_TREATMENTS = ("homog", "solution", "anneal", "age", "temper", "sinter")
_COOLING = ("quench", "air", "furnace")
_STEP = re.compile("|".join(f"(?P<{kind}>(?<![a-z])(?:{words})(?![a-z]))" for kind, words in _WORDS.items()), re.I)
_BREAK = re.compile(
    r"(?<!fig)(?<!approx)\.(?= |$)|[;。→]|->|"
    r"\b(?:then|followed by|subsequently|afterwards?|after|before|prior to|finally)\b",
    re.I,
)
_NEGATION = re.compile(r"\b(?:no|not|non|without|never)[- ](?:(?:any|further|subsequent|prior|been|being) )*$", re.I)
# "a 2 h anneal", "80 % cold rolling", "2 h of annealing"
_LEADS_INTO = re.compile(r"[- ]?(?:of |long )?(?:(?!and|or|then|in|with|for|to)\w+ )?", re.IGNORECASE)
_SPECIMEN = re.compile(r"\b(?:alloy|ingot|sample|specimen|material|steel|button|rod|bar|part)s?\b", re.IGNORECASE)
_LONGEST_TEXT = 20_000


@dataclass(eq=False)
class Step:
    kind: str
    start: int
    end: int
    values: dict[Measure, float] = field(default_factory=dict)

    @property
    def heats(self) -> bool:
        return self.kind in (*HEAT_TREATMENTS, "heat")

    def accepts(self, measure: Measure) -> bool:
        if measure == "pct":
            return self.kind in ("cold", "hot", "roll")
        return self.kind != "cold" and not (self.kind in _COOLING and measure == "t")


def read_steps(text: str) -> list[Step]:
    text = normalised(text[:_LONGEST_TEXT])
    steps: list[Step] = []
    for clause in _BREAK.split(text):
        own = list(_named_steps(clause))
        for mention in find_mentions(clause):
            step = _owner(mention, own, clause) or _continued(mention, own, steps)
            if step:
                step.values.setdefault(mention.measure, mention.value)
        steps += own
    return _named_closely(steps)


def _named_steps(clause: str) -> Iterator[Step]:
    for match in _STEP.finditer(clause):
        if not _NEGATION.search(clause, max(0, match.start() - 40), match.start()):
            yield Step(match.lastgroup or "", *match.span())


def _owner(mention: Mention, steps: list[Step], clause: str) -> Step | None:
    """The step that the quantity leads into; else the one before it, or after it, that still lacks such a value."""
    able = [step for step in steps if _may_own(step, mention, clause)]
    before = [step for step in able if step.start < mention.start][-1:]
    after = [step for step in able if step.start >= mention.end and step.kind not in _COOLING][:1]
    introduced = before and re.search(r"\b(?:at|for|to|by) $", clause[max(0, mention.start - 5) : mention.start])
    if after and not introduced and _LEADS_INTO.fullmatch(clause, mention.end, after[0].start):
        before = []
    if mention.measure == "t" and before and before[0].kind == "aside" and after and after[0].heats:
        before = []
    return next((step for step in before + after if mention.measure not in step.values), None)


def _may_own(step: Step, mention: Mention, clause: str) -> bool:
    """In "the cast alloy spent 2 h at 900 K" casting is long past. One quenches from a treatment's temperature."""
    between = clause[step.end : mention.start]
    if step.kind in ("cast", "printed") and (step.start > mention.start or _SPECIMEN.search(between)):
        return False
    return step.accepts(mention.measure) and not (step.kind == "quench" and between.endswith("from "))


def _continued(mention: Mention, own: list[Step], earlier: list[Step]) -> Step | None:
    """A quantity with no step of its own completes the last treatment, or is a heating that has no name."""
    last = next((step for step in reversed(earlier + own) if step.start <= mention.start or step not in own), None)
    if mention.measure == "pct":
        return last if last and last.accepts("pct") else None
    if last and last.heats and mention.measure not in last.values:
        return last
    if last and last in own and last.kind in ("aside", "hot", "roll", *_COOLING) and mention.measure in last.values:
        return None  # "cooled from 1063 K to 793 K"
    own.append(Step("heat", mention.start, mention.end))
    own.sort(key=lambda step: step.start)
    return next(step for step in own if step.start == mention.start)


def _named_closely(steps: list[Step]) -> list[Step]:
    """Join "heated to 900 °C", "held for 2 h" and "to anneal it" into one step."""
    joined: list[Step] = []
    for step in steps:
        if step.kind == "roll":
            step.kind = "hot" if step.values.get("T", 0) > 500 or (joined and joined[-1].kind == "hot") else "cold"
        if joined and _is_one_step(joined[-1], step):
            joined[-1].kind = step.kind if joined[-1].kind == "heat" else joined[-1].kind
            joined[-1].values |= step.values
        else:
            joined.append(step)
    for step, following in zip_longest(joined, joined[1:]):
        if step.kind == "heat":
            step.kind = "hot" if following and following.kind == "hot" else "anneal"
    return joined


def _is_one_step(first: Step, second: Step) -> bool:
    alike = first.heats and second.heats and len({first.kind, second.kind} - {"heat"}) <= 1
    return alike and all(first.values[one] == second.values[one] for one in first.values.keys() & second.values.keys())
