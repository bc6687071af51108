package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Setting.Input;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Declares the target that posts to an HTTP endpoint. */
public final class HttpKind implements TargetKind {
    private static final String EXAMPLE = "https://example.com/in";
    private static final Setting MODE = Setting.choice("mode", "Send", "batch", "record");
    private static final Set<String> SET_BY_SLUICE =
            Set.of("connection", "content-length", "expect", "host", "idempotency-key", "transfer-encoding", "upgrade");

    /** {@code headers} include the Authorization header that a user and a password make. */
    public record HttpConnector(URI url, Map<String, String> headers, ConnectionOptions connection)
            implements Connector.Options {
        @Override
        public String toString() {
            return "HTTP endpoint at " + url.getHost();
        }
    }

    /** {@code oneByOne} sends one bare record in each request, in place of an array of envelopes. */
    public record HttpTarget(boolean oneByOne) implements Target.Options {}

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.ALERTS);
    }

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("url", "URL", Input.ADDRESS, EXAMPLE).asLocation(),
                Setting.optional("headers", "Headers", Input.HEADERS, ""),
                USER,
                PASSWORD,
                ConnectionOptions.TIMEOUT,
                ConnectionOptions.AUTHORITY);
    }

    @Override
    public List<Setting> targetSettings() {
        return List.of(MODE);
    }

    @Override
    public HttpConnector connector(Spec spec) {
        URI url = TargetKind.webAddress(spec.get("url"), EXAMPLE);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        String login = (USER.text(spec).isPresent() || PASSWORD.text(spec).isPresent())
                ? spec.get(USER.name()).text() + ":" + PASSWORD.text(spec).orElse("")
                : url.getUserInfo();
        if (login != null) {
            headers.put(
                    "Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
        }
        spec.get("headers").entries().forEach((name, value) -> {
            if (!name.matches("[A-Za-z0-9_.-]+")) {
                value.refuse("A header's name may hold letters, digits and any of - _ .");
            } else if (SET_BY_SLUICE.contains(name.toLowerCase(Locale.ROOT))) {
                value.refuse("Sluice sets the header " + name + " itself. Remove it.");
            }
            headers.put(name, TargetKind.headerText(value));
        });
        return new HttpConnector(url, Collections.unmodifiableMap(headers), ConnectionOptions.parse(spec));
    }

    @Override
    public HttpTarget target(Spec spec) {
        return new HttpTarget(MODE.chosen(spec).equals("record"));
    }

    @Override
    public HttpTarget alertTarget(Spec channel) {
        return new HttpTarget(true);
    }
}
