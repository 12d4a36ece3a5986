import numpy as np

from lexpair.analysis.keyness import Sums, false_discovery_rates, key_test, trend_test


def test_a_p_value_too_small_for_a_float_is_given_as_the_bound():
    side = np.arange(20_000) % 2
    by_side = Sums.by_group(2.0 * side, np.ones(len(side)), side, 2)
    assert key_test(by_side, by_side.rest()).p.tolist() == [1e-300, 1e-300]
    x = np.array([[-1.0], [1.0]])
    z, p = trend_test(*(Sums(*(np.array(by_side) @ x**power)) for power in range(3)))
    assert z > 100 and p.tolist() == [1e-300]
    assert false_discovery_rates(np.array([0.5, 1e-300])).tolist() == [0.5, 1e-300]
