package dev.sluice.runtime.platform.settings;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.Optional;

/** A part of the runtime's work that a process can take on. By default a process has all three. */
public enum ProcessRole implements LowerCaseCode {
    /** Takes events and serves the admin API. */
    API,
    /** Runs the workflows of its task queues. */
    WORKER,
    /** Turns objects in the raw bucket into runs: it reads the file queue, and sweeps. */
    NOTIFIER;

    public static final String RULE = "one or more of api, worker and notifier";

    public static Optional<ProcessRole> named(String code) {
        return LowerCaseCode.find(ProcessRole.class, code);
    }
}
