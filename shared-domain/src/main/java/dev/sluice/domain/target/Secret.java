package dev.sluice.domain.target;

/** Text that no {@code toString} shows. */
public record Secret(String value) {
    @Override
    public String toString() {
        return "[hidden]";
    }
}
