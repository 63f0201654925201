"""Draws a small data set and writes it to effects-reference.json with what statsmodels and SciPy make of it.

Run it from this folder. statsmodels has no CR2, so that and the degrees of freedom are worked out here with whole
n x n matrices, straight from the definitions of Bell and McCaffrey (2002).
"""
import json

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.multitest import multipletests

random = np.random.default_rng(7)
author = np.repeat(np.arange(9), [4, 6, 8, 10, 12, 14, 16, 8, 12])
data = pd.DataFrame({"author": author, "party": np.array(list("abc"))[author % 3]})
data["year"] = 1990 + 2 * author + random.integers(0, 12, len(data))
data["share"] = (0.2 + 0.1 * (data.party == "b") + 0.004 * (data.year - 1990) + random.uniform(-0.1, 0.1, len(data))).round(3)
knots = [int(np.sort(data.year)[int(q * len(data))]) for q in (0.05, 0.275, 0.5, 0.725, 0.95)]
curve = f"cr(year, knots={knots[1:-1]}, lower_bound={knots[0]}, upper_bound={knots[-1]}, constraints='center')"


def robust(fit, column, groups):
    """The standard error, and Satterthwaite's degrees of freedom under independent errors."""
    x = fit.model.exog
    weights = np.linalg.pinv(x)[column]
    residual_maker = np.eye(len(x)) - x @ np.linalg.pinv(x)
    rows = []
    for group in np.unique(groups):
        own = groups == group
        values, vectors = np.linalg.eigh(residual_maker[np.ix_(own, own)])
        rows.append(weights[own] @ vectors @ np.diag(values**-0.5) @ vectors.T @ residual_maker[own])
    rows = np.array(rows)
    covariances = rows @ rows.T
    return np.linalg.norm(rows @ data.share), np.trace(covariances) ** 2 / np.sum(covariances**2)


def case(options, formula, names):
    fit = smf.ols(f"share ~ {formula}", data).fit(cov_type="HC2")
    effects = []
    for level, name in names.items():
        column = list(fit.params.index).index(name)
        effect = {"level": level, "estimate": fit.params[name]}
        if "clusterBy" in options:
            effect["standardError"] = robust(fit, column, author)[0]
        else:
            effect["standardError"] = fit.bse[name]
            effect["degreesOfFreedom"] = robust(fit, column, np.arange(len(data)))[1]
        effects.append(effect)
    return {"options": options, "effects": effects}


parties = {level: f"party[T.{level}]" for level in "bc"}
p_values = [0.04, 0.001, 0.5, 0.03, 0.011, 0.9]
reference = {
    "data": data.to_dict("list"),
    "cases": [
        case({"of": "party", "reference": "a"}, "party", parties),
        case({"of": "year", "controls": ["party"]}, "year + party", {None: "year"}),
        case({"of": "party", "reference": "a", "controls": ["smooth(year)"]}, f"party + {curve}", parties),
        case({"of": "party", "reference": "a", "controls": ["year"], "clusterBy": "author"}, "party + year", parties),
    ],
    "student": [[df, t, 2 * stats.t.sf(t, df), stats.t.isf(0.025, df)] for df in (1, 2.5, 30, 1e6) for t in (0.3, 2, 9)],
    "adjusted": [p_values, list(multipletests(p_values, method="fdr_bh")[1])],
}
with open("effects-reference.json", "w") as file:
    json.dump(reference, file)
