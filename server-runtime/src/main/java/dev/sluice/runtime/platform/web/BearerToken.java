package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;

/** A bearer token that callers must present. */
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
        if (presented(http).filter(this::matches).isEmpty()) {
            throw new ApiException(
                    ErrorCode.UNAUTHORIZED,
                    "The token is missing or wrong. Send Authorization: Bearer with the " + name
                            + " that sluice credentials prints.");
        }
    }

    public boolean matches(String presented) {
        return MessageDigest.isEqual(presented.getBytes(StandardCharsets.UTF_8), token);
    }

    static Optional<String> presented(Context http) {
        return Optional.ofNullable(http.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(header -> header.substring(SCHEME.length()).strip());
    }
}
