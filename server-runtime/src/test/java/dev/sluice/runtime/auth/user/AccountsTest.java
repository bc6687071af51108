package dev.sluice.runtime.auth.user;

import static dev.sluice.runtime.testkit.TestOrganisation.PASSWORD;
import static dev.sluice.runtime.testkit.TestOrganisation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestOrganisation.Member;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AccountsTest {
    private static final String ANOTHER = "another long passphrase";

    private final TestOrganisation team = new TestOrganisation();
    private final MongoDatabase database = team.fileProject().runtime().mongo().getDatabase("sluice");

    @AfterEach
    void close() {
        team.close();
    }

    @Test
    void neitherAPasswordNorATokenIsStoredAsItIs() {
        Member user = team.join(Role.ANALYST);
        refusal(() -> team.signIn(ANOTHER, PASSWORD));

        assertThat(database.getCollection("users")
                        .find(Filters.eq(user.name()))
                        .first()
                        .toJson())
                .contains("$argon2id$v=19$m=19456,t=2,p=1$");
        for (String collection : List.of("users", "userTokens", "audit", "signInGuesses")) {
            assertThat(database.getCollection(collection).find().map(Document::toJson))
                    .isNotEmpty()
                    .noneMatch(
                            json -> json.contains(PASSWORD) || json.contains(ANOTHER) || json.contains(user.token()));
        }
    }

    @Test
    void aTokenEndsWhenItExpiresIsRevokedOrSignsOut() {
        Member expired = team.join(Role.UPLOADER);
        Member revoked = team.signIn(expired.name(), PASSWORD);
        Member left = team.signIn(expired.name(), PASSWORD);
        var ofRevoked = new SessionApi.OfToken(tokenId(revoked));
        Member colleague = team.join(Role.ANALYST);

        assertThat(refusal(() -> colleague.api().call(SessionApi.REVOKE, ofRevoked))
                        .code())
                .isEqualTo(ErrorCode.NOT_FOUND);
        database.getCollection("userTokens")
                .updateOne(
                        Filters.eq(tokenId(expired)),
                        Updates.set("expiresAt", Instant.now().minusSeconds(1)));
        left.api().call(SessionApi.REVOKE, ofRevoked);
        left.api().call(SessionApi.SIGN_OUT);

        List.of(expired, revoked, left).forEach(AccountsTest::assertSignedOut);
    }

    @Test
    void aNewPasswordEndsEveryOtherToken() {
        Member user = team.join(Role.UPLOADER);
        Member elsewhere = team.signIn(user.name(), PASSWORD);

        assertThat(refusal(() ->
                        user.api().call(SessionApi.CHANGE_PASSWORD, new SessionApi.PasswordChange("wrong", ANOTHER))))
                .hasMessageContaining("current password is wrong");
        assertThat(refusal(() ->
                        user.api().call(SessionApi.CHANGE_PASSWORD, new SessionApi.PasswordChange(PASSWORD, "short"))))
                .hasMessageContaining("12 to 256");
        user.api().call(SessionApi.CHANGE_PASSWORD, new SessionApi.PasswordChange(PASSWORD, ANOTHER));

        assertSignedOut(elsewhere);
        assertThat(user.api().call(SessionApi.ME).user()).isEqualTo(user.name());
        assertThat(refusal(() -> team.signIn(user.name(), PASSWORD)).code()).isEqualTo(ErrorCode.UNAUTHORIZED);
        team.owner().call(UserApi.SET_PASSWORD, new UserApi.NewPassword(user.name(), PASSWORD));
        assertSignedOut(user);
    }

    @Test
    void aWrongNameAndAWrongPasswordAreAnsweredAndSlowedAlike() {
        String known = team.add(Role.ADMIN);
        String unknown = TestOrganisation.newName();
        assertThat(refusal(() -> team.signIn(known, "wrong")).body())
                .isEqualTo(refusal(() -> team.signIn(unknown, "wrong")).body());

        // Another process counts guesses, each as soon as it is allowed.
        var now = new AtomicReference<>(Instant.now());
        var elsewhere = new SignInThrottle(database, () -> now.updateAndGet(time -> time.plusSeconds(900)));
        for (String name : List.of(known, unknown)) {
            IntStream.range(0, 5).forEach(_ -> elsewhere.recordAttempt(name, "127.0.0.1"));
            assertThat(refusal(() -> team.signIn(name, PASSWORD)).code()).isEqualTo(ErrorCode.TOO_MANY_ATTEMPTS);
        }
    }

    @Test
    void parallelGuessesAreAllCountedAndTheWaitDoubles() {
        var now = new AtomicReference<>(Instant.now());
        var throttle = new SignInThrottle(database, now::get);
        String name = TestOrganisation.newName();

        assertThat(IntStream.range(0, 20)
                        .parallel()
                        .filter(_ -> admits(throttle, name, "a"))
                        .count())
                .isEqualTo(5);
        now.set(now.get().plusSeconds(2));
        assertThat(admits(throttle, name, "a")).isTrue();
        now.set(now.get().plusSeconds(3));
        assertThat(admits(throttle, name, "a")).isFalse();
        assertThat(IntStream.range(0, 60)
                        .filter(n -> admits(throttle, name, "b" + n))
                        .count())
                .isEqualTo(44);
        throttle.reset(name, "a");
        assertThat(admits(throttle, name, "a")).isTrue();
    }

    @Test
    void anAdminCannotTakeOverOrSeeAnAccountsRolesElsewhere() {
        try (var others = new TestOrganisation()) {
            var admin = team.join(Role.ADMIN).api();
            Member shared = others.join(Role.ADMIN);
            String name = shared.name();
            var grant = new UserApi.Grant(team.organisation(), name, Role.UPLOADER);
            assertThat(refusal(() -> admin.call(UserApi.SET_ROLE, grant)).body())
                    .isEqualTo(refusal(() -> admin.call(
                                    UserApi.SET_ROLE, new UserApi.Grant(team.organisation(), "nobody", Role.UPLOADER)))
                            .body());
            team.owner().call(UserApi.SET_ROLE, grant);

            assertThat(admin.call(UserApi.LIST, new UserApi.Query(null)).users())
                    .filteredOn(user -> user.user().equals(name) && !user.managed())
                    .extracting(UserApi.User::roles)
                    .containsExactly(Map.of(team.organisation(), Role.UPLOADER));
            assertThat(List.of(
                            refusal(() -> admin.call(UserApi.SET_PASSWORD, new UserApi.NewPassword(name, ANOTHER))),
                            refusal(() -> admin.call(UserApi.DELETE, new UserApi.OfUser(name))),
                            refusal(() -> admin.call(SessionApi.REVOKE, new SessionApi.OfToken(tokenId(shared)))),
                            refusal(() -> shared.api()
                                    .call(
                                            KeyApi.CREATE,
                                            new KeyApi.NewKey(
                                                    team.fileProject()
                                                            .pipeline()
                                                            .project(),
                                                    null)))))
                    .extracting(refusal -> refusal.code().status())
                    .containsExactly(403, 403, 404, 403);

            admin.call(UserApi.REMOVE, new UserApi.OfMember(team.organisation(), name));
            assertThat(shared.api().call(SessionApi.ME).roles()).isEqualTo(Map.of(others.organisation(), Role.ADMIN));
        }
    }

    @Test
    void aPasswordThatAnAdminChoseOpensNoOtherOrganisation() {
        try (var others = new TestOrganisation()) {
            String name = TestOrganisation.newName();
            team.join(Role.ADMIN)
                    .api()
                    .call(UserApi.CREATE, new UserApi.NewUser(team.organisation(), name, Role.ANALYST, PASSWORD));
            var grant = new UserApi.Grant(others.organisation(), name, Role.ADMIN);

            assertThat(refusal(() -> team.owner().call(UserApi.SET_ROLE, grant)))
                    .hasMessageContaining("An admin chose the password");
            team.signIn(name, PASSWORD)
                    .api()
                    .call(SessionApi.CHANGE_PASSWORD, new SessionApi.PasswordChange(PASSWORD, ANOTHER));
            assertThat(refusal(() -> team.owner().call(UserApi.SET_ROLE, grant)))
                    .as("the admin may have made that change")
                    .hasMessageContaining("An admin chose the password");

            team.owner().call(UserApi.SET_PASSWORD, new UserApi.NewPassword(name, PASSWORD));
            assertThat(team.owner().call(UserApi.SET_ROLE, grant).roles()).hasSize(2);
        }
    }

    @Test
    void aDeletedOrganisationLeavesNoRoleAndNoAccountWithoutOne() {
        String code = TestOrganisation.newName();
        var organisation = new TenantApi.NewOrganisation(code, null, true);
        team.owner().call(TenantApi.CREATE_ORGANISATION, organisation);
        Member user = team.join(Role.UPLOADER);
        team.owner().call(UserApi.SET_ROLE, new UserApi.Grant(code, user.name(), Role.ADMIN));
        assertThat(user.api().call(SessionApi.ME).roles()).containsKey(code);
        String only = TestOrganisation.newName();
        team.owner().call(UserApi.CREATE, new UserApi.NewUser(code, only, Role.ADMIN, PASSWORD));
        Member leaving = team.signIn(only, PASSWORD);

        team.owner().call(DeletionApi.DELETE_ORGANISATION, new DeletionApi.OrganisationDeletion(code, List.of()));
        team.owner().call(TenantApi.CREATE_ORGANISATION, organisation);

        assertThat(user.api().call(SessionApi.ME).roles()).containsOnlyKeys(team.organisation());
        assertSignedOut(leaving);
        assertThat(database.getCollection("userTokens").countDocuments(Filters.eq("user", only)))
                .isZero();
        assertThat(database.getCollection("users")
                        .countDocuments(Filters.or(Filters.eq(only), Filters.eq("memberships.organisation", code))))
                .isZero();
    }

    @Test
    void anEntryThatIsNotDoneSaysWhatWasAskedButNoSecret() {
        Member admin = team.join(Role.ADMIN);
        Member analyst = team.join(Role.ANALYST);
        var taken = new UserApi.NewUser(team.organisation(), admin.name(), Role.ADMIN, PASSWORD);
        var upload =
                new UploadApi.NewUpload(TestOrganisation.newName(), TestRuntime.newProject(), "a.csv", 1, null, null);
        String key = team.fileProject()
                .runtime()
                .createKey(team.fileProject().pipeline().project());

        refusal(() -> admin.api().call(UserApi.CREATE, taken));
        refusal(() -> analyst.api().call(UserApi.CREATE, taken));
        refusal(() -> analyst.api().call(UploadApi.START, upload));
        refusal(() -> analyst.api().call(KeyApi.REVOKE, new KeyApi.OfKey(key)));
        refusal(() -> analyst.api().call(SessionApi.REVOKE, new SessionApi.OfToken(analyst.token())));

        Map<String, String> asked = Map.of("user", admin.name(), "role", "admin");
        assertThat(Stream.of(admin, analyst)
                        .flatMap(member -> team
                                .owner()
                                .call(AuditApi.LIST, new AuditApi.Query(null, member.name(), null, null, null, null))
                                .entries()
                                .stream())
                        .filter(entry -> entry.outcome() != AuditApi.Outcome.DONE))
                .extracting(entry ->
                        Map.entry(entry.action() + " " + entry.outcome().code(), entry.details()))
                .containsExactlyInAnyOrder(
                        Map.entry("user.create failed", asked),
                        Map.entry("user.create denied", asked),
                        Map.entry("file.upload denied", Map.of("id", upload.id(), "file", "a.csv")),
                        Map.entry("key.revoke denied", Map.of("id", KeyApi.idOf(key))),
                        Map.entry("token.revoke failed", Map.of()));
    }

    @Test
    void plainHttpFromAnotherMachineNeedsAllowPlainHttp() {
        var owner = new BearerToken("adminToken", "secret");
        var insecurePeer = new Caller.Peer("elsewhere", true);

        assertThat(refusal(
                        () -> new UserAccess.SignInPolicy(owner::matches, false).requireSecureConnection(insecurePeer)))
                .hasMessageContaining("server.allowPlainHttp");
        new UserAccess.SignInPolicy(owner::matches, true).requireSecureConnection(insecurePeer);
    }

    private static boolean admits(SignInThrottle throttle, String name, String address) {
        try {
            throttle.recordAttempt(name, address);
            return true;
        } catch (ApiException e) {
            return false;
        }
    }

    private static String tokenId(Member member) {
        return member.api().call(SessionApi.TOKENS, new SessionApi.OfHolder(null)).tokens().stream()
                .filter(SessionApi.TokenInfo::current)
                .findFirst()
                .orElseThrow()
                .id();
    }

    private static void assertSignedOut(Member member) {
        assertThat(refusal(() -> member.api().call(SessionApi.ME)).code()).isEqualTo(ErrorCode.UNAUTHORIZED);
    }
}
