package dev.sluice.runtime.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the tests on services other than the managed ones. {@code -Dsluice.test.on=seaweedfs} gives each runtime a
 * SeaweedFS, where only the sweep finds files, and {@code standalone} gives it a standalone mongod. Both may be listed.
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
        if (!List.of("", "seaweedfs", "standalone").containsAll(WANTED)) {
            throw new IllegalArgumentException("sluice.test.on takes seaweedfs and standalone, not " + WANTED);
        }
        List<AutoCloseable> started = new ArrayList<>();
        if (onSeaweed() && !settings.containsKey("objectStore.endpoint")) {
            var store = new SeaweedServer();
            started.add(store);
            store.version(settings.getOrDefault("environment", "oss") + "-raw");
            settings.putAll(store.settings());
            settings.putIfAbsent("files.sweepSeconds", 1);
        }
        if (WANTED.contains("standalone") && !settings.containsKey("mongodb.uri")) {
            var mongo = new StandaloneMongo();
            started.add(mongo);
            settings.put("mongodb.uri", mongo.uri());
        }
        return started;
    }
}
