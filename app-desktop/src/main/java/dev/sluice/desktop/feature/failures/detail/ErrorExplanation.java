package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.domain.failure.FailureLog;

/** A log's description in two parts: what is wrong, and the way out, which may be empty. */
record ErrorExplanation(String problem, String advice) {

    /** Sluice describes a failure by its place, its message and advice; other writers as they like. */
    static ErrorExplanation of(FailureLog.ErrorInfo error) {
        String description = error.description();
        int start = error.message().isEmpty() ? -1 : description.indexOf(error.message());
        boolean afterPlace = start == 0 || (start > 0 && description.startsWith(": ", start - 2));
        if (afterPlace) {
            String rest = description.substring(start + error.message().length());
            if (rest.isEmpty() || rest.startsWith(".") || error.message().endsWith(".")) {
                return new ErrorExplanation(error.message(), rest.replaceFirst("^\\.?\\s*", ""));
            }
        }
        return description.isBlank()
                ? new ErrorExplanation(error.message(), "")
                : new ErrorExplanation(description, "");
    }
}
