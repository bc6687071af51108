package dev.sluice.runtime.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.SluiceClient;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** An organisation of its own on the shared runtime, with one {@link FileProject#TYPED} pipeline, and users for it. */
public final class TestOrganisation implements AutoCloseable {
    public static final String PASSWORD = "correct horse battery";

    private final FileProject fileProject = FileProject.typed();
    private final List<SluiceClient> clients = new ArrayList<>();

    /** A user who has signed in. */
    public record Member(String name, String token, AdminApi api) {}

    public static String newName() {
        return "u" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** The call must be refused. */
    public static ApiException refusal(Runnable call) {
        return Objects.requireNonNull(catchThrowableOfType(ApiException.class, call::run), "It was not refused");
    }

    public FileProject fileProject() {
        return fileProject;
    }

    public String organisation() {
        return fileProject.pipeline().project().organisation();
    }

    public AdminApi owner() {
        return fileProject.runtime().api();
    }

    /** Gives the name of a new user, who has {@link #PASSWORD}. */
    public String add(Role role) {
        return owner().call(UserApi.CREATE, new UserApi.NewUser(organisation(), newName(), role, PASSWORD))
                .user();
    }

    public Member join(Role role) {
        return signIn(add(role), PASSWORD);
    }

    public Member signIn(String name, String password) {
        String token = client("")
                .call(SessionApi.SIGN_IN, new SessionApi.SignIn(name, password, null, null))
                .token();
        return new Member(name, token, client(token));
    }

    public AdminApi client(String token) {
        clients.add(new SluiceClient(fileProject.runtime().url(), token));
        return clients.getLast();
    }

    /** Begins an upload into the project's folder, and sends its one part. Gives its id. */
    public String send(AdminApi api, String path, String content) {
        String id = UUID.randomUUID().toString();
        byte[] bytes = content.getBytes(UTF_8);
        api.call(
                UploadApi.START,
                new UploadApi.NewUpload(id, fileProject.pipeline().project(), path, bytes.length, null, null));
        api.upload(UploadApi.PART, new UploadApi.Part(id, 1), new ByteArrayInputStream(bytes), bytes.length);
        return id;
    }

    public UploadApi.Upload upload(AdminApi api, String path, String content) {
        return api.call(UploadApi.COMPLETE, new UploadApi.OfUpload(send(api, path, content)));
    }

    /** Uploads a CSV under a conventional name, and waits until its run ends or is held. */
    public Receipt load(AdminApi api, String csv) {
        return fileProject.settled(upload(api, fileProject.code() + "." + newName() + ".pipeline.csv", csv)
                .key());
    }

    @Override
    public void close() {
        clients.forEach(SluiceClient::close);
    }
}
