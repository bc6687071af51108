package dev.sluice.runtime.platform.service;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How to run one of the programs as a service of a home. */
public sealed interface ManagedService permits MongoService, MinioService, TemporalService {
    Program program();

    /** The program runs in {@code data}. Every user of the machine can read arguments, so they must hold no secret. */
    List<String> arguments(Path data);

    default Map<String, String> environment(Path data) {
        return Map.of();
    }

    /** Whether the service can be used. It is polled after each start, and may perform a setup step each time. */
    boolean ready();
}
