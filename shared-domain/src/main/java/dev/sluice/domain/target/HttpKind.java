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

final class HttpKind implements TargetKind {
    private static final String EXAMPLE = "https://example.com/in";
    private static final Setting MODE = Setting.choice("mode", "Send", "batch", "record");
    private static final Set<String> SET_BY_SLUICE =
            Set.of("connection", "content-length", "expect", "host", "idempotency-key", "transfer-encoding", "upgrade");

    @Override
    public List<Setting> connectorSettings() {
        return List.of(
                Setting.required("url", "URL", Input.ADDRESS, EXAMPLE),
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
    public Connector connector(Spec spec) {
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
        return new Connector.Http(url, Collections.unmodifiableMap(headers), ConnectionOptions.parse(spec));
    }

    @Override
    public Target target(String connector, boolean includeMetadata, Spec spec) {
        return new Target.Http(connector, includeMetadata, MODE.chosen(spec).equals("record"));
    }
}
