"""Writes rows into a folder, and prints what statsmodels and SciPy make of them, as hitung code with its numbers and their tolerance."""
import json
import sys

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from statsmodels.sandbox.stats.runs import runstest_1samp
from statsmodels.stats.diagnostic import lilliefors
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

folder, cases = sys.argv[1], {}
rng = np.random.default_rng(1)


def want(code, numbers, tolerance=1e-8):
    cases[code] = {"numbers": np.ravel(numbers).astype(float).tolist(), "tolerance": tolerance}


def dummies(d, features):
    return sm.add_constant(pd.get_dummies(d[features], drop_first=True).astype(float))


def lack_of_fit(x, y):
    line, means = (sm.OLS(y, design).fit() for design in (sm.add_constant(x), pd.get_dummies(x).astype(float)))
    return means.compare_f_test(line)[:2]


def compare(name, whole, features):
    d = whole.dropna(subset=[*features, "y"])
    x = dummies(d, features)
    fit = sm.OLS(d.y, x).fit(method="qr")
    model = f'(load("{name}.csv") | regression(y, features = [{", ".join(features)}]))'
    for field, numbers in {"b": fit.params, "se": fit.bse, "t": fit.tvalues, "p": fit.pvalues}.items():
        want(f"{model}.coefficients.{field}", numbers, 1e-7)
    slopes, vif = f"({model}.coefficients | tail({x.shape[1] - 1}))", [variance_inflation_factor(x, j) for j in range(1, x.shape[1])]
    want(f"{slopes}.beta", (fit.params * x.std() / d.y.std())[1:])
    want(f"{slopes}.vif", vif)
    want(f"{model}.anova.ss", [fit.ess, fit.ssr, fit.centered_tss])
    figures = [fit.rsquared, fit.rsquared_adj, fit.fvalue, fit.f_pvalue, durbin_watson(fit.resid)]
    want("[" + ", ".join(f"{model}.{field}" for field in ("r2", "adjusted_r2", "f", "p", "durbin_watson")) + "]", figures, 1e-7)

    def tested(test):
        return f'({model} | assumptions() | filter(test == "{test}" and not is_missing(p)))'

    distance, p = lilliefors(fit.resid, pvalmethod="table")
    want(tested("normality") + ".statistic", distance)
    cases[tested("normality") + ".p"] = {"numbers": [p], "margin": 0.02 if p > 0.1 else 0.004}
    glejser = sm.OLS(fit.resid.abs(), x).fit(method="qr")
    want(tested("glejser") + ".statistic", glejser.tvalues[1:], 1e-6)
    want(tested("glejser") + ".p", glejser.pvalues[1:], 1e-6)
    repeated = [lack_of_fit(d[c], d.y) for c in features if c in ("score", "year")]
    want(tested("linearity") + ".statistic", [f for f, _ in repeated], 1e-6)
    want(tested("linearity") + ".p", [p for _, p in repeated], 1e-6)


for n in 30, 400:
    d = pd.DataFrame({"pay": rng.normal(5e6, 1e6, n).round(), "score": rng.integers(1, 8, n), "year": rng.integers(2015, 2025, n)})
    d["town"], d["sex"] = rng.choice(list("ecabd"), n), rng.choice(list("fm"), n)
    d["y"] = (2 * d.pay + 3e5 * d.score + 1e5 * d.year + 1e6 * (d.town == "b") + 1e6 * rng.standard_t(5, n)).round()
    d.loc[[2, 7], "score"], d.loc[4, "town"], d.loc[9, "y"] = np.nan, None, np.nan
    d.to_csv(f"{folder}/rows{n}.csv", index=False)
    for features in ["score"], ["pay", "year"], ["pay", "score", "year", "town", "sex"]:
        compare(f"rows{n}", d, features)

# Nothing is learned from the test rows, not even the mean that fills a gap.
d = d.dropna(subset=["y", "town"]).reset_index(drop=True)
d.to_csv(f"{folder}/parts.csv", index=False)
train = int(0.75 * len(d) + 0.5)
x = dummies(d.fillna({"score": d.score[:train].mean()}), ["pay", "score", "town"])
y = d.y[train:]
e = y - sm.OLS(d.y[:train], x[:train]).fit(method="qr").predict(x[train:])
setup = 'parts = load("parts.csv") | fill(score) | split(0.75, shuffle = false)\n'
setup += "e = parts.train | regression(y, features = [pay, score, town]) | evaluate(parts.test)\n"
measures = [e.abs().mean(), (e**2).mean() ** 0.5, (e / y).abs().mean(), 1 - (e**2).sum() / ((y - y.mean()) ** 2).sum()]
want(setup + "[e.mae, e.rmse, e.mape, e.r2]", measures)

# The Durbin-Watson test leaves these undecided, with and without the correction for few rows.
for n, low, high in (30, 1.36, 1.48), (60, 1.56, 1.61):
    while True:
        d = pd.DataFrame({"x": rng.normal(size=n).round(3), "y": rng.normal(size=n).round(3)})
        e = sm.OLS(d.y, sm.add_constant(d.x)).fit().resid
        z, p = runstest_1samp(e, "median", correction=False)
        if low < durbin_watson(e) < high and abs(z) > 1:
            break
    d.to_csv(f"{folder}/runs{n}.csv", index=False)
    if n < 50:
        z -= np.sign(z) * 0.5 / (n * (n - 2) / 4 / (n - 1)) ** 0.5
    runs = f'(load("runs{n}.csv") | regression(y) | assumptions() | filter(term == "runs"))'
    want(runs + ".statistic", z)
    want(runs + ".p", 2 * stats.norm.sf(abs(z)))

# NIST's certified values for Longley's data, of which statsmodels has a copy.
sm.datasets.longley.load_pandas().data.to_csv(f"{folder}/longley.csv", index=False)
model = '(load("longley.csv") | regression(TOTEMP, features = GNPDEFL..YEAR))'
b = [-3482258.63459582, 15.0618722713733, -0.0358191792925910, -2.02022980381683, -1.03322686717359, -0.0511041056535807, 1829.15146461355]
se = [890420.383607373, 84.9149257747669, 0.0334910077722432, 0.488399681651699, 0.214274163161675, 0.226073200069370, 455.478499142212]
want(f"{model}.coefficients.b", b, 1e-12)
want(f"{model}.coefficients.se", se, 1e-12)
want(f"[{model}.r2, {model}.f]", [0.995479004577296, 330.285339234588], 1e-12)
print(json.dumps(cases))
