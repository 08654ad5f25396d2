package main

func modelJobs() []job { return nil }
