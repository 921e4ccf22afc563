package dev.roundhouse.trino.plugin;

abstract class DrainCases {
    final Cluster cluster;

    DrainCases(Cluster cluster) {
        this.cluster = cluster;
    }
}
