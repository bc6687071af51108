package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.UploadApi;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "unclaimed",
        description = "List the objects in the raw bucket that no run names: they wait for a metadata file.",
        footer = "  sluice runs unclaimed acme/markets")
final class UnclaimedCommand extends SluiceCommand {

    @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "Look only in this folder and those inside it.")
    String folder = "";

    @Option(names = "--json", description = "Print each object as a JSON line.")
    boolean json;

    @Override
    protected void run() {
        List<List<Object>> rows = new ArrayList<>();
        walk(
                folder,
                json
                        ? terminal()::jsonLine
                        : object -> rows.add(List.of(object.modifiedAt(), object.size(), object.key())));
        if (!rows.isEmpty()) {
            terminal().table(List.of("TIME", "BYTES", "KEY"), rows);
        } else if (!json) {
            say("No object is unclaimed.");
        }
    }

    private void walk(String path, Consumer<UploadApi.RawObject> unclaimed) {
        Set<String> inner = new LinkedHashSet<>();
        String after = null;
        do {
            UploadApi.Folder page =
                    api().call(UploadApi.BROWSE, new UploadApi.Browse(path.isEmpty() ? null : path, after));
            page.objects().stream().filter(UploadApi.RawObject::unclaimed).forEach(unclaimed);
            inner.addAll(page.folders());
            after = page.next();
        } while (after != null);
        inner.forEach(each -> walk(each, unclaimed));
    }
}
