package dev.sluice.domain.client;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;

/** The runtime gave no answer. The request may or may not have been carried out. */
public final class UnreachableException extends ApiException {
    public UnreachableException(String message) {
        super(ErrorCode.SERVICE_ERROR, message);
    }
}
