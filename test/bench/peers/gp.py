"""Fits a Matérn 5/2 process by maximum likelihood and predicts: gp.py PEER TRAIN.csv TEST.csv SECONDS"""

import json
import os
import sys
import threading
import time
import warnings

import numpy as np

# A length scale, in SDs, from which both peers do well. From its own default, GPyTorch often misses the peak.
START = 3.0


def with_scikit_learn(x, y, new):
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

    kernel = ConstantKernel() * Matern(np.full(x.shape[1], START), nu=2.5) + WhiteKernel(0.1)
    model = GaussianProcessRegressor(kernel).fit(x, y)
    model.predict(new, return_std=True)
    return model.log_marginal_likelihood_value_


def with_gpytorch(x, y, new):
    import gpytorch
    import torch

    x, y, new = map(torch.from_numpy, (x, y, new))

    def in_logs():
        return gpytorch.constraints.Positive(transform=torch.exp, inv_transform=torch.log)

    class Model(gpytorch.models.ExactGP):
        def __init__(self):
            super().__init__(x, y, gpytorch.likelihoods.GaussianLikelihood(noise_constraint=in_logs()))
            matern = gpytorch.kernels.MaternKernel(2.5, ard_num_dims=x.shape[1], lengthscale_constraint=in_logs())
            self.kernel = gpytorch.kernels.ScaleKernel(matern, outputscale_constraint=in_logs())
            matern.lengthscale = START
            self.likelihood.noise = 0.1

        def forward(self, inputs):
            return gpytorch.distributions.MultivariateNormal(inputs.new_zeros(len(inputs)), self.kernel(inputs))

    model = Model().double()
    likelihood = gpytorch.mlls.ExactMarginalLogLikelihood(model.likelihood, model)
    optimiser = torch.optim.LBFGS(model.parameters(), max_iter=100, tolerance_change=1e-7, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        value = -likelihood(model(x), y)
        value.backward()
        return value

    # Above its default size, GPyTorch would only estimate the likelihood.
    with gpytorch.settings.max_cholesky_size(10**5):
        optimiser.step(loss)
        with torch.no_grad():
            value = likelihood(model(x), y).item() * len(y)
            model.eval()
            model.likelihood(model(new)).variance
    return value


def give_up(seconds):
    print(json.dumps({"seconds": seconds}), flush=True)
    os._exit(0)


warnings.simplefilter("ignore")
fit = {"sklearn": with_scikit_learn, "gpytorch": with_gpytorch}[sys.argv[1]]
train, test = (np.genfromtxt(path, delimiter=",", skip_header=1) for path in sys.argv[2:4])
centre, scale = train.mean(0), train.std(0)
train, test = (train - centre) / scale, (test - centre) / scale

# A small fit first, so that imports are not timed.
fit(train[:50, :-1], train[:50, -1], test[:50, :-1])
limit = float(sys.argv[4])
times = []
while len(times) < 3 and sum(times) < 5:
    timer = threading.Timer(limit, give_up, [limit])
    timer.daemon = True
    timer.start()
    start = time.perf_counter()
    value = fit(train[:, :-1], train[:, -1], test[:, :-1])
    times.append(time.perf_counter() - start)
    timer.cancel()
print(json.dumps({"seconds": np.median(times), "logLikelihood": value - len(train) * np.log(scale[-1])}))
