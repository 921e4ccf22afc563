package dev.roundhouse.api.live;

/**
 * Settings that change while a pod runs. The operator stores them in a Secret that the pod mounts, for when it
 * starts, and pushes them, because a mounted file lags. The pod keeps whichever has the higher revision.
 */
public interface Settings {
    /** The key in the Secret, and so the name of the mounted file. */
    String FILE_NAME = "settings.json";

    long revision();
}
