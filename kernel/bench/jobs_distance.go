package main

func distanceJobs() []job { return nil }
