"""`kcare bench latency`: the monitor's delays on the real graph, beside bare baselines."""
