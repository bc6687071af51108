package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.domain.failure.FailureLog;

/** A log's description in two parts: the problem, and advice, which may be empty. */
record ErrorExplanation(String problem, String advice) {

    /** Sluice writes a description as "place: message. advice". A description in another form is not split. */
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
