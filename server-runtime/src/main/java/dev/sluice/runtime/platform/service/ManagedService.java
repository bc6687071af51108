package dev.sluice.runtime.platform.service;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How to run one of the programs as a service of a home. */
public sealed interface ManagedService permits MongoService, MinioService, TemporalService {
    Program program();

    /** The program runs in {@code data}. Everyone on the machine can read these, so they hold no secret. */
    List<String> arguments(Path data);

    default Map<String, String> environment(Path data) {
        return Map.of();
    }

    /** Whether it can be used. Asked again and again after each start, so it may do a step of setting up. */
    boolean ready();
}
