package dev.sluice.runtime.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the tests on services other than the managed ones. {@code -Dsluice.test.on=seaweedfs} gives each runtime a
 * SeaweedFS, where only the sweep finds files.
 */
public final class OtherServices {
    private static final List<String> WANTED =
            List.of(System.getProperty("sluice.test.on", "").split(","));

    private OtherServices() {}

    public static boolean onSeaweed() {
        return WANTED.contains("seaweedfs");
    }

    /** Starts those that are wanted and that the settings do not name yet, and adds them to the settings. */
    static List<AutoCloseable> startFor(Map<String, Object> settings) {
        if (!List.of("", "seaweedfs").containsAll(WANTED)) {
            throw new IllegalArgumentException("sluice.test.on takes seaweedfs, not " + WANTED);
        }
        List<AutoCloseable> started = new ArrayList<>();
        if (onSeaweed() && !settings.containsKey("objectStore.endpoint")) {
            var store = new SeaweedServer();
            started.add(store);
            store.version(settings.getOrDefault("environment", "oss") + "-raw");
            settings.putAll(store.settings());
            settings.putIfAbsent("files.sweepSeconds", 1);
        }

        return started;
    }
}
