package dev.sluice.domain.target;

import dev.sluice.domain.model.spec.Spec;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code url} of a connector to an SQL database, with the user and the password that are given in it or beside it.
 *
 * @param addresses hosts, each perhaps with a port, between commas; empty if the url is refused
 * @param database as the url writes it, perhaps with percent escapes
 */
record DatabaseUrl(String addresses, String database, Map<String, String> parameters, Connector.Login login) {
    private static final String REST = "://(?:([^:@/]*)(?::([^/]*))?@)?([\\w.,:\\[\\]-]+)/([^?\\s]+)(?:\\?(.*))?";

    /** {@code schemes} is a regular expression. A parameter that is not {@code allowed} is refused. */
    static DatabaseUrl parse(Spec connector, String schemes, String example, List<String> allowed) {
        Spec url = connector.get("url");
        Matcher parts = Pattern.compile("(?:jdbc:)?(?:" + schemes + ")" + REST).matcher(url.text());
        Map<String, String> options = new HashMap<>();
        boolean formed = parts.matches();
        try {
            if (formed) {
                Optional.ofNullable(parts.group(1)).ifPresent(user -> options.put("user", decode(user)));
                Optional.ofNullable(parts.group(2)).ifPresent(password -> options.put("password", decode(password)));
                Optional.ofNullable(parts.group(5)).ifPresent(query -> readOptions(query, allowed, options, url));
                var _ = decode(parts.group(4));
            }
        } catch (IllegalArgumentException e) {
            formed = false;
        }
        if (!formed) {
            url.refuse("url must look like " + example + ", with or without jdbc: before it.");
        }
        String user = options.remove("user");
        String password = Objects.requireNonNullElse(options.remove("password"), "");
        Spec givenUser = connector.get(ConnectorKind.USER.name());
        // The password may be empty, for a database that trusts its local users.
        Spec given = connector.get(ConnectorKind.PASSWORD.name());
        var login = new Connector.Login(
                (user == null || givenUser.isPresent()) ? givenUser.text() : user,
                new Secret(given.node().asText("").isEmpty() ? password : given.text()));
        return new DatabaseUrl(formed ? parts.group(3) : "", formed ? parts.group(4) : "", Map.copyOf(options), login);
    }

    /** The hosts among {@link #addresses}, without their ports. */
    static List<String> hosts(String addresses) {
        return Stream.of(addresses.split(",", -1))
                .map(host -> host.replaceFirst(":\\d*$", ""))
                .toList();
    }

    static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static void readOptions(String query, List<String> allowed, Map<String, String> options, Spec url) {
        for (String option : query.split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (!allowed.contains(pair[0]) || pair.length < 2) {
                url.refuse("The url's parameters may be: " + String.join(", ", allowed) + ".");
            } else {
                options.put(pair[0], decode(pair[1]));
            }
        }
    }
}
