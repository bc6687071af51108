package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.None;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runtime itself. */
public final class RuntimeApi {
    public static final Endpoint<None, Status> STATUS =
            Endpoint.get("/status", "Show the runtime and its services", None.class, Status.class);
    public static final Endpoint<None, None> STOP =
            Endpoint.post("/stop", "Stop the runtime and the services that it started", None.class, None.class);
    public static final Endpoint<None, Checks> CHECKS = Endpoint.get(
            "/checks",
            "Check the buckets, their notifications, the workers and stored dates",
            None.class,
            Checks.class);

    private RuntimeApi() {}

    public record Checks(List<Finding> findings) {}

    /** {@code message} says what was found and, for a fault, how to mend it. */
    public record Finding(String check, boolean ok, String message) {}

    /** {@code pid} is the runtime's JVM. {@code notes} are sentences on how it differs from an all-in-one runtime. */
    public record Status(
            boolean running, @Nullable String url, @Nullable Long pid, List<Service> services, List<String> notes) {

        public Status(boolean running, @Nullable String url, @Nullable Long pid, List<Service> services) {
            this(running, url, pid, services, List.of());
        }
    }

    /** {@code pid} is null for a service that is not a running child process of the runtime. */
    public record Service(
            String name, String state, @Nullable Long pid) {}
}
