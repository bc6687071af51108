package dev.sluice.domain.model.spec;

/**
 * One thing wrong with a bundle, a pipeline or a list of steps.
 *
 * @param path a JSON Pointer to the value at fault, or to the object that lacks one
 */
public record Flaw(String path, String message) {
    @Override
    public String toString() {
        return path.isEmpty() ? message : path + ": " + message;
    }
}
