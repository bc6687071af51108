package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Manage the people who share this runtime, and their roles.",
        footer = "  sluice user create ana --organisation acme --role analyst",
        subcommands = {
            UserCommand.Create.class,
            UserCommand.ListUsers.class,
            UserCommand.Grant.class,
            UserCommand.Remove.class,
            UserCommand.Password.class
        })
public final class UserCommand {
    /** The arguments that name a user, an organisation and a role. */
    abstract static class WithRole extends SluiceCommand {
        @Parameters(paramLabel = "USER", description = "The user's name.")
        String user;

        @Option(names = "--organisation", required = true, paramLabel = "ORG", description = "The organisation's code.")
        String organisation;

        @Option(names = "--role", required = true, paramLabel = "ROLE", description = "admin, analyst or uploader.")
        Role role;
    }

    @Command(
            name = "create",
            description = "Create a user. The password is asked for, or read from standard input.",
            footer = "  sluice user create ana --organisation acme --role analyst")
    static final class Create extends WithRole {

        @Override
        protected void run() throws IOException {
            String password = new PasswordPrompt(terminal()).askNew("First password of " + user);
            var request = new UserApi.NewUser(organisation, user, role, password);
            say(describe(api().call(UserApi.CREATE, request)));
        }
    }

    @Command(
            name = "list",
            description = "List the users of the organisations that you manage.",
            footer = "  sluice user list --organisation acme")
    static final class ListUsers extends SluiceCommand {

        @Option(names = "--organisation", paramLabel = "ORG", description = "Only those with a role here.")
        @Nullable
        String organisation;

        @Option(names = "--json", description = "Print each user as a JSON line.")
        boolean json;

        @Override
        protected void run() {
            List<UserApi.User> users =
                    api().call(UserApi.LIST, new UserApi.Query(organisation)).users();
            list(
                    json,
                    users,
                    "There are no users. Make one with: sluice user create",
                    List.of("USER", "ROLES", "LAST SIGN-IN"),
                    user -> List.of(
                            user.user(),
                            WhoamiCommand.roles(user.roles()),
                            user.signedInAt() == null ? "never" : user.signedInAt()));
        }
    }

    @Command(
            name = "grant",
            description = "Set a user's role in an organisation.",
            footer = "  sluice user grant ana --organisation acme --role admin")
    static final class Grant extends WithRole {

        @Override
        protected void run() {
            var grant = new UserApi.Grant(organisation, user, role);
            say(describe(api().call(UserApi.SET_ROLE, grant)));
        }
    }

    @Command(
            name = "remove",
            description = "Delete a user, or take away their role in one organisation.",
            footer = "  sluice user remove ana --organisation acme")
    static final class Remove extends SluiceCommand {

        @Parameters(paramLabel = "USER", description = "The user's name.")
        String user;

        @Option(
                names = "--organisation",
                paramLabel = "ORG",
                description = "Take only this role. The account goes with its last role.")
        @Nullable
        String organisation;

        @Override
        protected void run() {
            if (organisation == null) {
                api().call(UserApi.DELETE, new UserApi.OfUser(user));
                say(user + " is deleted, and their tokens no longer work.");
            } else {
                api().call(UserApi.REMOVE, new UserApi.OfMember(organisation, user));
                say(user + " no longer has a role in " + organisation + ".");
            }
        }
    }

    @Command(
            name = "password",
            description = "Change your own password, or set another user's. Their other tokens stop working.",
            footer = "  sluice user password ana")
    static final class Password extends SluiceCommand {

        @Parameters(arity = "0..1", paramLabel = "USER", description = "Whose; yours if left out.")
        @Nullable
        String user;

        @Override
        protected void run() throws IOException {
            SessionApi.Identity me = api().call(SessionApi.ME);
            var prompt = new PasswordPrompt(terminal());
            if (user != null && !user.equalsIgnoreCase(me.user())) {
                api().call(
                                UserApi.SET_PASSWORD,
                                new UserApi.NewPassword(user, prompt.askNew("New password of " + user)));
                say("The password of " + user + " is set, and their tokens no longer work.");
            } else if (me.owner()) {
                throw new CommandException("The owner has no password. Name a user: sluice user password USER");
            } else {
                api().call(
                                SessionApi.CHANGE_PASSWORD,
                                new SessionApi.PasswordChange(
                                        prompt.ask("Current password"), prompt.askNew("New password")));
                say("Your password is changed, and your other tokens no longer work.");
            }
        }
    }

    private static String describe(UserApi.User user) {
        return user.user() + " is " + WhoamiCommand.roles(user.roles()) + ".";
    }
}
