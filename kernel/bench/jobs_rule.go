package main

func ruleJobs() []job { return nil }
