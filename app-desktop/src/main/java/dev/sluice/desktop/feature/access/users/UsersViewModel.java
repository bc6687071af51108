package dev.sluice.desktop.feature.access.users;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.SessionApi.TokenInfo;
import dev.sluice.domain.api.UserApi;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The users of the organisations that the signed-in user manages, and the changes to their roles and sign-ins. */
final class UsersViewModel {
    /** The characters of a generated password. Those that are easily confused, such as l and 1, are left out. */
    private static final String LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    final Loader<UserApi.Users> users;

    private final Workspace workspace;

    UsersViewModel(Workspace workspace) {
        this.workspace = workspace;
        users = workspace.polling(5);
    }

    void setShowing(boolean showing) {
        if (showing) {
            users.update(workspace.request(UserApi.LIST, new UserApi.Query(null)));
        } else {
            users.clear();
        }
    }

    /** The memberships whose user, organisation or role contains the text. */
    List<Membership> matching(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        return accounts()
                .flatMap(Membership::of)
                .filter(member -> Stream.of(
                                member.user(),
                                member.organisation(),
                                member.role().code())
                        .anyMatch(word -> word.contains(wanted)))
                .toList();
    }

    boolean isSelf(Membership member) {
        SessionApi.Identity me = workspace.rights().identity();
        return !me.owner() && me.user().equals(member.user());
    }

    Optional<UserApi.User> account(String typedName) {
        return accounts()
                .filter(each -> each.user().equals(userName(typedName)))
                .findFirst();
    }

    /** Someone who has an account through another organisation only gets the role, and keeps their password. */
    void add(Submission form, String organisation, String typedName, Role role, String password) {
        String user = userName(typedName);
        Optional<UserApi.User> account = account(user);
        if (account.isEmpty()) {
            var request = new UserApi.NewUser(organisation, user, role, password);
            form.send(workspace.request(UserApi.CREATE, request), _ -> granted(organisation, user, role));
        } else if (account.get().roles().containsKey(organisation)) {
            form.refuse(user + " already has a role in " + organisation + ". Change it under Manage.");
        } else {
            setRole(form, organisation, user, role);
        }
    }

    void setRole(Submission form, String organisation, String user, Role role) {
        var grant = new UserApi.Grant(organisation, user, role);
        form.send(workspace.request(UserApi.SET_ROLE, grant), _ -> granted(organisation, user, role));
    }

    void resetPassword(Submission form, String user, String password) {
        var reset = new UserApi.NewPassword(user, password);
        form.send(workspace.request(UserApi.SET_PASSWORD, reset), _ -> done(user + " has a new password."));
    }

    void remove(Membership member) {
        String from = " from " + member.organisation();
        String title = "Remove " + (isSelf(member) ? "yourself" : member.user()) + from + "?";
        boolean last = member.account().managed() && member.account().roles().size() == 1;
        String consequence = (last ? "This is their only role, so the account goes too." : "Their other roles stay.")
                + " What they uploaded, and their entries in the audit log, are kept.";
        var request = workspace.request(UserApi.REMOVE, new UserApi.OfMember(member.organisation(), member.user()));
        Runnable remove = () -> workspace.perform(
                request, "The user was not removed", _ -> done(member.user() + " is removed" + from + "."));
        workspace.dialogs().confirmLoss(title, consequence, "Remove user", remove);
    }

    /** Starts to load where the user is signed in. The caller releases the loader. */
    Loader<List<TokenInfo>> sessions(String user) {
        Loader<List<TokenInfo>> sessions = workspace.polling(5);
        sessions.load(workspace.request(SessionApi.TOKENS, new SessionApi.OfHolder(user), SessionApi.Tokens::tokens));
        return sessions;
    }

    void revoke(Submission form, List<TokenInfo> sessions, Runnable onDone) {
        form.send(
                () -> sessions.stream()
                        .map(token -> workspace.api().call(SessionApi.REVOKE, new SessionApi.OfToken(token.id())))
                        .toList(),
                _ -> onDone.run());
    }

    static String generatePassword() {
        var random = new SecureRandom();
        Supplier<String> group = () -> random.ints(5, 0, LETTERS.length())
                .mapToObj(at -> LETTERS.substring(at, at + 1))
                .collect(Collectors.joining());
        return Stream.generate(group).limit(4).collect(Collectors.joining("-"));
    }

    private Stream<UserApi.User> accounts() {
        return users.value().stream().flatMap(all -> all.users().stream());
    }

    private static String userName(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }

    private void granted(String organisation, String user, Role role) {
        done(user + " is now an " + role.code() + " in " + organisation + ".");
    }

    private void done(String news) {
        workspace.notices().success(news);
        users.refresh();
    }
}
