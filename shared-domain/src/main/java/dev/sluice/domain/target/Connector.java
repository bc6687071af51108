package dev.sluice.domain.target;

/** How to reach one system. No {@code toString} shows a secret. */
public record Connector(ConnectorType type, Options options) {
    /** The connector's settings, read and checked. Each {@link ConnectorKind} has its own record for them. */
    public interface Options {
        /** Whether the connection might be authenticated as the machine that Sluice runs on, and not by a password. */
        default boolean mayUseMachineIdentity() {
            return false;
        }
    }

    /** A connector to one of the runtime's own services, which has no settings. */
    public record BuiltIn() implements Options {}

    public record Login(String user, Secret password) {}
}
