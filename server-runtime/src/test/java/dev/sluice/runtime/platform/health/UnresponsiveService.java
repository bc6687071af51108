package dev.sluice.runtime.platform.health;

/** Advances a probe until it reports its service as unresponsive. */
public final class UnresponsiveService {
    private UnresponsiveService() {}

    public static void simulate(ServiceProbe probe) {
        probe.runOnce();
        while (!probe.isUnresponsive()) {
            probe.tick();
        }
    }
}
