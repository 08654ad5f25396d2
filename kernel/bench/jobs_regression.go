package main

func regressionJobs() []job { return nil }
