package dev.sluice.desktop.feature.access.users;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UserApi;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's role in one organisation. */
record Membership(UserApi.User account, String organisation, Role role) {
    static Stream<Membership> of(UserApi.User account) {
        return new TreeMap<>(account.roles())
                .entrySet().stream().map(role -> new Membership(account, role.getKey(), role.getValue()));
    }

    static String purpose(Role role) {
        return switch (role) {
            case UPLOADER -> "Drops files, and sees and corrects the failed rows of their own runs.";
            case ANALYST -> "Also inspects, repairs and replays every failure. A repair they save waits for an admin.";
            case ADMIN -> "Also publishes pipelines, and manages connectors, API keys and users.";
        };
    }

    String user() {
        return account.user();
    }

    String key() {
        return user() + " in " + organisation;
    }
}
