package dev.sluice.runtime.platform.health;

/** Lets a test pass the time that a service takes to count as silent. */
public final class UnresponsiveService {
    private UnresponsiveService() {}

    public static void simulate(ServiceProbe pulse) {
        pulse.runOnce();
        while (!pulse.isUnresponsive()) {
            pulse.tick();
        }
    }
}
