import numpy as np
import pytest

from isopleth.errors import InputError
from isopleth.tables import TableRules
from isopleth.tables.text.quantities import read_quantities
from tests.tables.sheets import as_csv, read, sheet_of

TEXTS = [
    f"{start}, {step} at {kelvin} K for {hours} h"
    for start in ("arc melted", "cold rolled by 80 %")
    for step, kelvin in (("annealed", 1273), ("aged", 773), ("homogenised", 1473))
    for hours in (1, 24)
]


def table(texts):
    return as_csv([["Alloy", "Treatment"], *(["NiTi", text] for text in texts)])


def learn(texts=TEXTS, rows=None, **options):
    return TableRules.learn(read(table(texts), text="Treatment", **options), rows)


@pytest.mark.parametrize(
    "text",
    [
        "The alloy was annealed at 1073 K and 1 bar for 3 hours.",
        "A 3-hour anneal at 1,073 kelvin was applied.",
        "Annealing: T = 1073 K, t = 3 h, p = 1 bar",
        "For three hours it was heat-treated at 799.85 °C.",
        "Annealed at one thousand and seventy-three kelvin for 180 min",
        "The as-cast alloy spent 10.8 ks in a furnace at 1073 K.",
        "Annealing was carried out. The temperature was 1073 K. It lasted for 2 h 60 min.",
        "It was heated to 1073 K within 30 min, held for 3 h, and tested at 298 K.",
        "It was heated at 10 K/min to 1073 K (800 °C) and kept for 3 h.",
        "The sample was quenched from 1073 K after 3 h of annealing.",
        "annealing_temperature_K=1073, annealing_time_h=3",
        r"annealed at $1073\,\mathrm{K}$ for $3$ h",
        "3h at 799.85*C",
        "在1073 K下退火3小时",
    ],
)
def test_one_annealing_in_many_phrasings(text):
    found = read_quantities(text)
    assert (found["anneal_T"], found["anneal_t"]) == pytest.approx((1073, 3))


def test_each_step_keeps_its_own_quantities():
    found = read_quantities(
        "Fe-0.2C with 5 wt% Mn was homogenized at 1200oC for 2 days, hot rolled at 1100 °C from 20 mm to 5 mm, water "
        "quenched, given 80% cold rolling and aged for 90 min at 723 K. It was not annealed."
    )
    expected = {"homog_T": 1473.15, "homog_t": 48, "hot_T": 1373.15, "hot_pct": 75, "cold_pct": 80, "age_T": 723}
    expected |= {"age_t": 1.5, "last_T": 723, "quenched": 1, "annealed": 0, "anneal_t": 0, "anneal_T": 298.15}
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_what_the_text_does_not_tell_is_unknown():
    assert np.isnan(read_quantities("annealed overnight")["anneal_T"])
    assert np.isnan(list(read_quantities("").values())).all()


def test_a_formula_can_name_a_quantity():
    rules = learn()
    assert rules.inputs[rules.names.index("anneal_T")].unit == "K"
    assert "sinter_T" not in rules.names


def check_representation(**options):
    """Alike texts lie nearer than unlike ones, and the stored rules read new text as the fitted ones do."""
    fitted = learn(**options)
    stored = TableRules.model_validate_json(fitted.model_dump_json())
    new = sheet_of(table(["arc melted, annealed at 1273 K for 2 h", TEXTS[0], TEXTS[9], ""]))
    own = [one.kind == "text" for one in stored.inputs]
    unseen, alike, unlike, blank = rows = stored.matrix(stored.read(new))[:, own]
    np.testing.assert_array_equal(rows, fitted.matrix(fitted.read(new))[:, own])
    assert np.linalg.norm(unseen - alike) < np.linalg.norm(unseen - unlike)
    assert np.isnan(blank).all()


@pytest.mark.parametrize("way", ["quantities", "words", "tfidf", "vectors"])
def test_each_representation_reads_new_text_with_no_refit(way):
    check_representation(text_as=way)


@pytest.mark.parametrize("way", ["words", "tfidf", "vectors"])
def test_held_out_texts_teach_nothing(way):
    assert learn(rows=np.arange(6), text_as=way).model_dump_json() == learn(TEXTS[:6], text_as=way).model_dump_json()


@pytest.fixture(scope="module")
def model_folder(tmp_path_factory):
    """A model in the hub's layout that gives each word a random vector."""
    onnx, tokenizers = pytest.importorskip("onnx"), pytest.importorskip("tokenizers")
    words = ["?", *sorted({word for text in TEXTS for word in text.split()})]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: i for i, word in enumerate(words)}, "?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["" : 17]> '
        "lookup (int64[1, n] input_ids) => (float[1, n, 16] states) { states = Gather(table, input_ids) }"
    )
    vectors = np.random.default_rng(0).normal(size=(len(words), 16)).astype(np.float32)
    model.graph.initializer.append(onnx.numpy_helper.from_array(vectors, "table"))
    folder = tmp_path_factory.mktemp("model")
    (folder / "onnx").mkdir()
    onnx.save(model, folder / "onnx/model.onnx")
    tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)


def test_embeddings_from_a_folder(model_folder):
    check_representation(text_as="embeddings", text_model=model_folder)


def test_another_text_model_is_noticed(model_folder):
    fields = learn(text_as="embeddings", text_model=model_folder).model_dump()
    fields["encoders"]["Treatment"]["probe"] = -fields["encoders"]["Treatment"]["probe"]
    rules = TableRules.model_validate(fields)
    with pytest.raises(InputError, match="not the one that this model was fitted with"):
        rules.matrix(rules.read(sheet_of(table(TEXTS))))


def test_a_text_model_must_exist_and_be_offered(model_folder, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"tokenizer\.json"):
        learn(text_as="embeddings", text_model=str(tmp_path))
    monkeypatch.setenv("ISOPLETH_TEXT_MODELS", "")
    with pytest.raises(InputError, match="does not offer"):
        learn(text_as="embeddings", text_model=model_folder)
