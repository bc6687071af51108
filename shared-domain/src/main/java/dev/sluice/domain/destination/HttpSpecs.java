package dev.sluice.domain.destination;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.spec.Spec;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads HTTP connectors and targets. No flaw repeats a URL or a header's value, which may hold a token. */
final class HttpSpecs {
    private static final Set<String> SET_BY_SLUICE =
            Set.of("connection", "content-length", "expect", "host", "idempotency-key", "transfer-encoding", "upgrade");
    private static final URI STAND_IN = URI.create("http://invalid");
    private static final int MAX_PORT = 65_535;

    private HttpSpecs() {}

    static Connector connector(Spec spec) {
        spec.object("type", "url", "headers");
        Map<String, String> headers = new LinkedHashMap<>();
        spec.get("headers").entries().forEach((name, value) -> {
            if (!name.matches("[A-Za-z0-9_.-]+")) {
                value.refuse("A header's name may hold letters, digits and any of - _ .");
            } else if (SET_BY_SLUICE.contains(name.toLowerCase(Locale.ROOT))) {
                value.refuse("Sluice sets the header " + name + " itself. Remove it.");
            } else if (!value.text().matches("[\\x20-\\x7e\\t]*")) {
                value.refuse("The header " + name + " must be one line of plain ASCII text.");
            }
            headers.put(name, value.text());
        });
        return new Connector.Http(url(spec.get("url")), Collections.unmodifiableMap(headers));
    }

    static Target target(Spec spec) {
        spec.object("connector", "includeMetadata", "mode");
        boolean oneByOne = spec.get("mode")
                .optional()
                .flatMap(mode -> mode.choice("mode", List.of("batch", "record")))
                .filter("record"::equals)
                .isPresent();
        return new Target.Http(
                spec.get("connector").text(), spec.get("includeMetadata").flag(false), oneByOne);
    }

    static List<String> secrets(JsonNode definition) {
        List<String> pointers = new ArrayList<>();
        String url = definition.path("url").asText();
        if (url.contains("?") || url.contains("@")) {
            pointers.add("/url");
        }
        definition.path("headers").fieldNames().forEachRemaining(name -> pointers.add("/headers/" + name));
        return pointers;
    }

    private static URI url(Spec spec) {
        String complaint = "url must be a whole http:// or https:// address, such as https://example.com/in.";
        try {
            URI url = new URI(spec.text());
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (!web || url.getHost() == null || url.getPort() > MAX_PORT) {
                spec.refuse(complaint);
            }
            return url;
        } catch (URISyntaxException e) {
            spec.refuse(complaint);
            return STAND_IN;
        }
    }
}
