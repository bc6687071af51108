package dev.sluice.desktop.feature.access.users;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UserApi;
import java.util.List;
import java.util.TreeMap;

/** A user's role in one organisation. */
record Membership(UserApi.User account, String organisation, Role role) {
    static List<Membership> of(UserApi.Users users) {
        return users.users().stream()
                .flatMap(account -> new TreeMap<>(account.roles())
                        .entrySet().stream().map(held -> new Membership(account, held.getKey(), held.getValue())))
                .toList();
    }

    static String title(Role role) {
        return switch (role) {
            case UPLOADER -> "Uploader";
            case ANALYST -> "Analyst";
            case ADMIN -> "Admin";
        };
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
