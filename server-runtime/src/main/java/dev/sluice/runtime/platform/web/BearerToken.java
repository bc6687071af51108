package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/** One token that a caller must show. */
public final class BearerToken {
    private static final String SCHEME = "Bearer ";

    private final byte[] token;
    private final String name;

    /** {@code name} is what {@code sluice credentials} calls it. */
    public BearerToken(String name, String token) {
        this.name = name;
        this.token = token.getBytes(StandardCharsets.UTF_8);
    }

    public void require(Context http) {
        if (!isShown(http)) {
            throw refusal();
        }
    }

    boolean isShown(Context http) {
        String header = http.header("Authorization");
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).strip().getBytes(StandardCharsets.UTF_8), token);
    }

    ApiException refusal() {
        return new ApiException(
                ErrorCode.UNAUTHORIZED,
                "The token is missing or wrong. Send Authorization: Bearer with the " + name
                        + " that sluice credentials prints.");
    }
}
