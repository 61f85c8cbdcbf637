import numpy as np
from scipy.stats import kstest

from isopleth.evolution.chance import new_stream, uniform
from isopleth.evolution.epochs import Schedule
from isopleth.evolution.fitness import FIRST_PRIOR
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.habitat import Habitat
from isopleth.evolution.island import Island
from isopleth.evolution.migration import migrate
from isopleth.evolution.polish import polish
from isopleth.evolution.population import Population
from isopleth.evolution.variation import Nursery, vary
from isopleth.formulas import Formula, parse_formula
from isopleth.formulas.nodes import OPERATORS

NAMES = list("abcd")
BOX = np.array([[1.0, 3.0], [1.0, 3.0], [0.0, 3.0], [-1.0, 1.0]])
INPUTS = np.vstack([BOX.T, np.random.default_rng(0).uniform(*BOX.T, (78, 4))])
GRAMMAR = Grammar(np.ones(len(OPERATORS), bool), BOX, np.zeros((0, 4)), np.arange(4), np.zeros(0, int), 0, 12, 0.3)
HABITAT = Habitat(GRAMMAR, INPUTS, (INPUTS[:, :1] / INPUTS[:, 1:2] + INPUTS[:, 3:] ** 2), np.ones(80))


def founders(*texts):
    return Population.of([[parse_formula(text, NAMES).nodes for text in texts]] * 4, FIRST_PRIOR)


def test_the_stream_is_uniform():
    stream = new_stream(0)
    assert kstest([uniform(stream) for _ in range(5000)], "uniform").pvalue > 0.01


def test_every_child_is_a_whole_tree_with_no_pole():
    nursery, stream = Nursery.of(GRAMMAR, INPUTS.T.copy()), new_stream(1)
    parent, donor, operators = founders("a", "b").pairs[0], founders("a*c + d", "exp(d)/b").pairs[0], set()
    for _ in range(2500):
        if vary(parent, donor, GRAMMAR, nursery, stream):
            parent = nursery.child.copy()
            for tree in parent:
                formula = Formula.from_nodes(tree, NAMES)
                assert formula.nodes["size"].tolist() == tree["size"][: tree[0]["size"]].tolist()
                assert np.isfinite(formula.evaluate(INPUTS)).all()
                operators |= {part.op for part in formula.parts()}
    assert operators == set(OPERATORS)


def test_an_epoch_depends_on_its_record_alone_and_leaves_it_untouched():
    record = Island.founded(founders("c", "d"), 12, new_stream(2)).record()
    for array in record.values():
        array.flags.writeable = False
    first, second = (HABITAT.run_epoch(record, Schedule(1500, 0.01, 0.001)) for _ in range(2))
    assert all(np.array_equal(first[key], second[key]) for key in first)
    assert first["trace"][-1, 1] > 0.9


def test_an_island_does_not_grow():
    record = Island.founded(founders("c", "d"), 12, new_stream(3)).record()
    later = HABITAT.run_epoch(HABITAT.run_epoch(record, Schedule(500, 0.01, 0.01)), Schedule(500, 0.01, 0.01))
    assert {key: later[key].nbytes for key in record} == {key: array.nbytes for key, array in record.items()}


def test_the_best_migrates_to_the_next_island_in_place_of_its_worst():
    islands = [Island.founded(founders("a", "b"), 12, new_stream(seed)) for seed in range(3)]
    for index, island in enumerate(islands):
        island.members.costs[:] = 10 * index + np.array([3, 1, 4, 2])
    costs = [sorted(island.members.costs) for island in migrate(islands)]
    assert costs == [[1, 2, 3, 21], [1, 11, 12, 13], [11, 21, 22, 23]]


def test_polishing_drops_idle_terms_and_digits():
    truth = INPUTS[:, 0] + 0.25 * INPUTS[:, 1]

    def cost(pair):
        formula = Formula.from_nodes(pair[0], NAMES)
        return 1e4 * ((formula.evaluate(INPUTS) - truth) ** 2).mean() + formula.mentions

    pair = polish(founders("a + 0.2503817*b + 0.00001*c", "d*d").pairs[0], GRAMMAR, cost, tolerance=0.1)
    assert [str(Formula.from_nodes(tree, NAMES)) for tree in pair] == ["a + 0.25*b", "d"]


def test_polishing_rescales_a_sum_of_huge_constants():
    truth = INPUTS @ [1, 4e8, 2e9, 6e9]

    def cost(pair):
        values = Formula.from_nodes(pair[0], NAMES).evaluate(INPUTS)
        return 1e4 * (1 - np.corrcoef(values, truth)[0, 1]) + 1e3 * (pair[0, 0]["size"] < 7)

    pair = polish(founders("a + 4e8*b + 2e9*c + 6e9*d", "d").pairs[0], GRAMMAR, cost, tolerance=1e-6)
    assert str(Formula.from_nodes(pair[0], NAMES)) == "5e-10*a + c + 0.2*b + 3*d"


def test_an_exponential_may_not_be_a_switch():
    gentle, steep = (parse_formula(text, NAMES).nodes for text in ("exp(-3*a)", "exp(-5*a)"))
    tamed = GRAMMAR._replace(largest_exponent=12.0)
    assert [GRAMMAR.allows(steep), tamed.allows(steep), tamed.allows(gentle)] == [True, False, True]
