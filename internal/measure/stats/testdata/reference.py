"""Recomputes, with SciPy and statsmodels, the figures of the data sets on stdin."""

import json
import sys

import numpy as np
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint


def figures(data: dict[str, list[float]]) -> dict[str, float]:
    groups, a, b, weights = (np.array(data[k]) for k in ("groups", "a", "b", "weights"))
    groups = groups.astype(int)
    sizes = np.bincount(groups, weights)
    clusters = sizes.sum() ** 2 / (sizes**2).sum()
    t = stats.t.ppf(0.975, clusters - 1)

    def mean_and_error(y: np.ndarray) -> tuple[float, float]:
        model = sm.WLS(y, np.ones(len(y)), weights=weights)
        fit = model.fit(cov_type="cluster", cov_kwds={"groups": groups})
        return fit.params[0], fit.bse[0]

    p, error = mean_and_error(a)
    n = min(p * (1 - p) / error**2, len(a)) * (stats.t.ppf(0.975, len(a) - 1) / t) ** 2
    low, high = proportion_confint(p * n, n, method="beta")
    unseen = proportion_confint(0, clusters, method="beta")[1]
    difference, difference_error = mean_and_error(b - a)
    table = np.histogram2d(a, b, bins=2, range=[[0, 1], [0, 1]])[0]
    return {
        "rate": p,
        "low": min(low, 1 - unseen),
        "high": max(high, unseen),
        "unseen": unseen,
        "difference low": difference - t * difference_error,
        "difference high": difference + t * difference_error,
        "mcnemar": mcnemar(table, exact=True).pvalue,
        "kappa": cohens_kappa(table).kappa,
        "deviation": stats.tstd(a),
    }


json.dump([figures(data) for data in json.load(sys.stdin)], sys.stdout)
