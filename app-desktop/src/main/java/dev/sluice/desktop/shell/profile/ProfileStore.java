package dev.sluice.desktop.shell.profile;

import dev.sluice.desktop.ui.ConsoleFiles;
import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The profiles, one owner-only file each. The files are small enough to read and write on any thread. */
public final class ProfileStore {
    private static final System.Logger LOG = System.getLogger(ProfileStore.class.getName());

    private final Path root;
    private final Path choice;

    /** Tokens that are not kept on disk last as long as the window, also while it is on another runtime. */
    private final Map<String, String> unsavedTokens = new ConcurrentHashMap<>();

    /** {@code folder} is the console's own. */
    public ProfileStore(Path folder) {
        root = folder.resolve("profiles");
        choice = ConsoleLaunch.chosenProfile(folder);
    }

    /** Sorted by name. A profile that cannot be read is skipped, and its files are kept. */
    public List<Profile> all() {
        try (Stream<Path> folders = Files.list(root)) {
            return folders.flatMap(folder -> read(String.valueOf(folder.getFileName())).stream())
                    .sorted(Comparator.comparing(Profile::name, String.CASE_INSENSITIVE_ORDER)
                            .thenComparing(Profile::user))
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** The profile that the console used last; empty for the home's runtime. */
    public Optional<Profile> chosen() {
        try {
            return read(Files.readString(choice).strip());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public void choose(@Nullable Profile profile) {
        try {
            if (profile == null) {
                Files.deleteIfExists(choice);
            } else {
                ConsoleFiles.write(choice, profile.id());
            }
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Could not remember which runtime the console is on", e);
        }
    }

    /** Where the profile's drafts and unfinished uploads are kept. */
    public Path folder(Profile profile) {
        return root.resolve(profile.id());
    }

    /** The id depends on both address and user, so that nothing left by one user is ever sent as another. */
    static String idOf(URI url, String user) {
        return Digests.sha256(url + " " + user).substring(0, 16);
    }

    void save(Profile profile) throws IOException {
        unsavedTokens.compute(profile.id(), (_, _) -> profile.staySignedIn() ? null : profile.token());
        if (profile.authority() != null) {
            ConsoleFiles.write(authorityFile(profile), profile.authority());
        }
        ConsoleFiles.write(file(profile.id()), Json.pretty(profile.staySignedIn() ? profile : profile.withToken(null)));
    }

    /** Also deletes the profile's drafts and unfinished uploads. */
    void remove(Profile profile) throws IOException {
        unsavedTokens.remove(profile.id());
        try (Stream<Path> paths = Files.walk(folder(profile))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    RuntimeAddress address(Profile profile, String token) {
        return new RuntimeAddress(
                URI.create(profile.url()), token, profile.authority() == null ? null : authorityFile(profile));
    }

    Optional<Profile> read(String id) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(Files.readAllBytes(file(id)), Profile.class))
                    .filter(found -> id.equals(found.id())
                            && Stream.of(found.name(), found.url(), found.user(), found.roles())
                                    .allMatch(Objects::nonNull))
                    .map(found -> found.staySignedIn() ? found : found.withToken(unsavedTokens.get(id)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path file(String id) {
        return root.resolve(id).resolve("profile.json");
    }

    private Path authorityFile(Profile profile) {
        return folder(profile).resolve("authority.pem");
    }
}
