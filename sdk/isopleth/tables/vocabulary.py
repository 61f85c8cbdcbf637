"""What the words of a header say about its column. English, Chinese and a little German."""

import re
import unicodedata
from collections.abc import Iterable

from isopleth.alloys import SYMBOLS
from isopleth.tables.columns import Column
from isopleth.tables.units import kind_of


def _any(words: str, anywhere: str = "") -> re.Pattern[str]:
    """`words` must stand alone. Chinese has no spaces and German joins its nouns, so those may be `anywhere`."""
    choices = "|".join(word.replace("_", " ?") for word in words.split())
    return re.compile("|".join([rf"(?<![a-z0-9])(?:{choices})(?![a-z])", *anywhere.split()]))


_IDENTIFIER = _any(
    r"id ids uid uuid doi url link ref refs references? citation source paper papers article authors? journal title "
    r"year date timestamp operator lab index idx fold split unnamed identifier serial label_no "
    r"(?:sample|specimen|alloy|heat|melt|run|batch|lot|row|test|exp|experiment|trial|entry|record|steel|data)"
    r"_(?:no|nr|num|number|id|code|name|label)",
    "编号 序号 文献 来源 年份 日期 作者 牌号 名称 quelle datum",
)
_IDENTIFIER_ALONE = re.compile(
    r"|no|nr|num|number|s ?no?|sr no|sl no|row|name|code|key|item|entry|record|order|sample|specimen|alloy|"
    r"material|steel|grade|designation|heat|melt|run|batch|lot|trial|experiment|exp|probe|schmelze|charge|werkstoff|"
    r"样品|试样|合金|炉号"
)
# Beside a composition these only label it, and would be wrong for a new alloy.
_FAMILY = re.compile(r"((alloy|steel) )?(class|family|system|series)|(alloy|material|steel) (type|group|class)|合金系")
_DESCRIPTOR = re.compile(
    r"vec|e a|δ|delta|(δ|delta|d) ?(r|χ|x|chi)|χ|ω|omega|λ|tm|(δ|delta|d)? ?[hsg] ?(mix|conf(ig)?)|bo|md|pren|"
    r"(al|c|cr|mo|ni) ?eq|(.* )?(electronegativity|valence|equivalent|(size|radius) (mismatch|difference))( .*)?|"
    r"(mixing|configurational) (enthalpy|entropy)|(enthalpy|entropy) of mixing|混合[焓熵]|.*(价电子|电负性|当量).*"
)
_COMPUTED = re.compile(r"(predicted|prediction|pred|probability|interval|spread|nearest)\b.*|rank|flag|.*\bpredicted")
_TOTAL = re.compile(r"(total|sum|σ)( (at|wt|elements|content))?|others?|合计|总和")
# These name a condition even beside a property's word, as in "hardness test temperature".
_CONDITION = _any(
    r"(?:test|testing|measurement|measuring|deformation|service|exposure)_(?:temp[a-z]*|t|time|type|method|direction) "
    r"(?:tensile|creep|impact|oxidation|corrosion|wear|hardness|fatigue)_(?:test|temp[a-z]*|time|load|method|scale) "
    r"type_of_test strain_rate pre_?strain applied load dwell pressure (?:energy|power)_density "
    r"(?:stress|strain)_(?:amplitude|ratio|relie[a-z]*) (?:powder|particle)_size impact_velocity "
    r"mixing mix configurational atomic electron valence",
    "测试温度 试验温度 应变速率 载荷 压力 能量密度 混合焓 prüftemperatur",
)
_APPLIED = re.compile("pressure|applied|压力")
_PROPERTY = _any(
    r"[a-z]*hardness hv hvn vhn hb hbw hbn bhn hrc hrb hra vickers brinell rockwell "
    r"strength yield ys tys cys uts ucs ts rm rp_?0 rp reh rel proof tensile compressive "
    r"σ_?(?:y|ys|b|s|u|uts|0|max|f) sigma_?(?:y|ys|b|s|u|uts|0|max) (?:flow|peak|fracture|ultimate|rupture|max)_stress "
    r"elong[a-z]* el tel uel ductility plasticity "
    r"(?:fracture|failure|plastic|uniform|compression|recover[a-z]*)_strain "
    r"strain_(?:at|to) reduction_(?:of|in)_area toughness k_?ic k_?1c charpy cvn impact dbtt fatigue creep rupture "
    r"life lifetime cycles_to endurance modulus moduli young[a-z]* stiffness poisson[a-z]* "
    r"conductivity conductance resistivity resistance iacs ec seebeck zt diffusivity expansion cte "
    r"density porosity roughness grain_(?:size|diameter) (?:precipitate|crystallite)_(?:size|radius) "
    r"lattice_(?:param[a-z]*|const[a-z]*) (?:volume|vol|phase|area)_frac[a-z]* das sdas "
    r"corrosion [ie]_?corr e_?pit pitting wear friction cof (?:mass|weight)_(?:gain|loss|change) degradation "
    r"hysteresis enthalpy latent "
    r"(?:transformation|transition|curie|neel|melting|crystalli[sz]ation)_(?:temp[a-z]*|point) "
    r"solidus liquidus solvus transus (?:martensite|austenite)_(?:start|finish|peak) gfa d_?max critical_diameter "
    r"coerciv[a-z]* magneti[sz]ation remanence permeability magnetostriction saturation band_?gap d_?33 slump "
    r"lmp larson trg misfit lath lamella[a-z]* dislocation texture damping ctod hardenability viability capacity "
    r"(?:core|iron)_loss (?:oxide|scale|layer)_thickness oxidation_rate (?:formation|fault)_energy sfe "
    r"(?:[αβγδσε]|alpha|beta|gamma|prime|recrystalli[sz]ed)_(?:frac[a-z]*|size|phase|content) measured result",
    "硬度 强度 屈服 抗拉 延伸率 伸长率 收缩率 塑性 韧性 冲击 模量 电导 导电 电阻 热导 导热 "
    "密度 晶粒 腐蚀 磨损 滞后 焓 潜热 相变 寿命 矫顽 磁化 "
    "härte haerte festigkeit dehnung streckgrenze dehngrenze leitfähigkeit dichte korngr",
)
_PROPERTY_ALONE = re.compile(
    r"[mar] ?[sfp]|a ?[cre] ?[13]|t ?[gxlc] ?\d?|δ ?t ?x?|d ?t|[hb] ?[cs]|a ?(5|50|80)|r ?[az]|a?kv|b2|l1 ?2"
)
# Letters that stand for a property in a sheet of alloys, and for anything elsewhere.
_PROPERTY_LETTER = re.compile(r"[aegzκρψ]|[εσμ] ?[a-z]{0,3}|e[fu]|δ ?[hs]")
_PROPERTY_UNITS = re.compile(
    r"[MG]Pa|ksi|HV.*|HB|HR[BC]|%IACS|k?J|J/g|k?J/c?m\^?2|M?S/m|emu/g|Oe|k?A/m|k?g/c?m\^?3|W/kg|W/m.?K|"
    r"mm/[ya].*|mpy|[μm]?A/cm\^?2|mg/cm\^?2",
    re.IGNORECASE,
)
_LIFE = _any("life lifetime rupture cycles creep nf lmp", "寿命")
_PROPERTY_GROUP = _any("propert[a-z]* results? measured measurements? outputs? responses?", "性能 结果")
_SCATTER = _any(r"sd std stdev err error uncertainty scatter", "± 误差 标准差")
_PHASE = _any(
    r"phases? [a-z]*structures? crystal xrd fcc bcc hcp laves intermetallics? amorphous martensite ferrite "
    r"austenite bainite pearlite fracture failure",
    "相组成 物相 相结构 组织 结构 gefüge",
)
_PHASE_LABEL = re.compile(r"(?<![a-z])(fcc|bcc|hcp|b2|l12|laves|sigma|amorphous|(single|multi|dual).phase)", re.I)
_PROCESS = _any(
    r"temp[a-z]* t time duration hours? days? age anneal[a-z]* age?ing aged quench[a-z]* roll[a-z]* reduction "
    r"solution[a-z]* homogeni[a-z]* sinter[a-z]* cool[a-z]* heating passes cycles? speed power process[a-z]* "
    r"treatment route condition austeniti[a-z]* extru[a-z]* forg[a-z]* cast[a-z]* mill[a-z]* deform[a-z]* cw rate "
    r"thickness diameter ratio ph concentration frequency voltage current laser scan hatch",
    "温度 时间 退火 时效 固溶 轧 变形 工艺",
)
_REMARK = _any("notes? comments? remarks? observations? description", "备注 说明 bemerkung")
_ALLOY_NAME = _any("formula alloy alloys composition compound nominal", "合金 成分 化学式 legierung")


def words(text: str) -> str:
    """Lower case, with a space wherever a header parts its words: "YieldStrength_MPa" is "yield strength mpa"."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", unicodedata.normalize("NFKC", text))
    return " ".join(re.sub(r"[^\w±]|_", " ", text.lower()).split())


def is_identifier(column: Column) -> bool:
    name = words(column.name)
    return not column.unit and bool(_IDENTIFIER_ALONE.fullmatch(name) or _IDENTIFIER.search(name))


def is_computed(column: Column) -> bool:
    """A prediction, as in a melt list or the output of `predict`, or a sum of other columns."""
    return bool(_COMPUTED.fullmatch(words(column.name)) or _TOTAL.fullmatch(words(column.name)))


def is_family(column: Column) -> bool:
    return bool(_FAMILY.fullmatch(words(column.name)))


def is_descriptor(column: Column) -> bool:
    """A number that follows from the composition, and that somebody worked out for the sheet."""
    parts = re.split(r" ?[/+:] ?", re.sub(r"[()]| ratio", "", column.header))
    if column.is_numeric and len(parts) > 1 and set(parts) <= set(SYMBOLS) - {"K"}:  # Al/Ti, but not Ta/K
        return True
    return column.is_numeric and any(_DESCRIPTOR.fullmatch(words(text)) for text in (column.name, column.header))


def is_property_letter(column: Column) -> bool:
    name = words(column.name)
    is_grain_size = name in ("d", "gs") and column.unit in ("μm", "nm")
    return is_grain_size or (column.is_numeric and column.unit in ("", "%") and bool(_PROPERTY_LETTER.fullmatch(name)))


def is_derived(column: Column, target: Column) -> bool:
    """Such as "log Foo" or "Foo low" beside the target "Foo"."""
    name = words(target.name)
    return len(name) > 1 and f" {name} " in f" {words(column.name)} " and not is_process(column)


def is_load(column: Column, beside: Iterable[Column]) -> bool:
    """A plain "stress" is what was applied, where the sheet tells how long the samples bore it."""
    loads = re.fullmatch(r"(creep |test )?stress( amplitude| level)?|σ|应力", words(column.name))
    return bool(loads) and any(_LIFE.search(words(other.name)) for other in beside if other is not column)


def is_measured(column: Column) -> bool:
    name, header = words(column.name), words(column.header)
    if _APPLIED.search(name) or (_CONDITION.search(name) and not _PROPERTY_UNITS.fullmatch(column.unit)):
        return False
    if _PROPERTY.search(header) or _SCATTER.search(name) or _PROPERTY_ALONE.fullmatch(name):
        return True
    if not column.is_numeric:
        labelled = sum(bool(_PHASE_LABEL.search(str(cell))) for cell in column.sample)
        return bool(_PHASE.search(name)) or 2 * labelled > len(column.sample)
    if _CONDITION.search(name):
        return False
    hinted = _PROPERTY_UNITS.fullmatch(column.unit) or _PROPERTY_GROUP.search(words(column.above))
    return bool(hinted or (_PHASE.search(name) and not is_process(column)))


def is_process(column: Column) -> bool:
    name = words(column.name)
    return bool(_PROCESS.search(name) or _CONDITION.search(name)) or kind_of(column.unit) == "time"


def names_alloys(column: Column) -> bool:
    return bool(_ALLOY_NAME.search(words(column.name)))


def is_remark(column: Column) -> bool:
    return bool(_REMARK.search(words(column.name)))
