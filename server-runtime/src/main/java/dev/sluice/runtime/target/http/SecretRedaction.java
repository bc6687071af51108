package dev.sluice.runtime.target.http;

import dev.sluice.domain.target.HttpKind.HttpConnector;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Removes a connector's secrets from an answer. Endpoints often repeat a refused token or an unknown path. */
final class SecretRedaction {
    // Shorter pieces of a secret would blank out ordinary words.
    private static final int SHORTEST = 6;
    private static final String BASIC = "Basic ";

    private SecretRedaction() {}

    static String of(HttpConnector connector, String text) {
        URI url = connector.url();
        List<String> secrets = Stream.concat(
                        connector.headers().values().stream()
                                .flatMap(value -> Stream.concat(Stream.of(value.split("[\\s;,]+")), login(value))),
                        Stream.of(
                                        url.getRawUserInfo(),
                                        url.getRawPath(),
                                        url.getPath(),
                                        url.getRawQuery(),
                                        url.getQuery())
                                .filter(Objects::nonNull)
                                .flatMap(part -> Stream.of(part.split("[/:&=]"))))
                .filter(secret -> secret.length() >= SHORTEST)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String clean = text;
        for (String secret : secrets) {
            clean = clean.replace(secret, "[hidden]");
        }
        return clean;
    }

    private static Stream<String> login(String header) {
        if (!header.startsWith(BASIC)) {
            return Stream.empty();
        }
        try {
            return Stream.of(
                    new String(Base64.getDecoder().decode(header.substring(BASIC.length())), StandardCharsets.UTF_8)
                            .split(":", 2));
        } catch (IllegalArgumentException e) {
            return Stream.empty();
        }
    }
}
