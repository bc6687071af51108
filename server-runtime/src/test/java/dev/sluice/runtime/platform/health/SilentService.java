package dev.sluice.runtime.platform.health;

/** Lets a test pass the time that a service takes to count as silent. */
public final class SilentService {
    private SilentService() {}

    public static void silence(Pulse pulse) {
        pulse.ask();
        while (!pulse.isSilent()) {
            pulse.tick();
        }
    }
}
