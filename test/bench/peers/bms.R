# Times BMS on a CSV file whose response is y. Arguments: the file, then "enumerate", or a number of draws and a value of g.
suppressMessages(library(BMS))
given <- commandArgs(trailingOnly = TRUE)
data <- Filter(is.numeric, read.csv(given[1], check.names = FALSE))
data <- data[c("y", setdiff(names(data), "y"))]
set.seed(1)
seconds <- system.time(
  fit <- if (given[2] == "enumerate") {
    bms(data, mcmc = "enumerate", g = "UIP", user.int = FALSE)
  } else {
    draws <- as.numeric(given[2])
    bms(data, burn = draws / 10, iter = draws, g = as.numeric(given[3]), mprior = "uniform", user.int = FALSE)
  }
)[["elapsed"]]
inclusion <- coef(fit, order.by.pip = FALSE)[, "PIP"]
cat(sprintf('{"seconds": %f, "inclusion": [%s]}\n', seconds, paste(inclusion, collapse = ",")))
