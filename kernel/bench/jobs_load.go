package main

func loadJobs() []job { return nil }
