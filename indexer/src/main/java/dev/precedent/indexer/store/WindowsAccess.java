package dev.precedent.indexer.store;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restricts files to the current user through Windows' access control lists. */
final class WindowsAccess {
    private static @Nullable UserPrincipal user;

    private WindowsAccess() {}

    /** What is later created in a folder inherits this. Does nothing on a volume without such lists, such as FAT. */
    static void makePrivate(Path path) throws IOException {
        AclEntry.Builder entry = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(user())
                .setPermissions(AclEntryPermission.values());
        if (Files.isDirectory(path)) {
            entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
        }
        try {
            Files.setAttribute(path, "acl:acl", List.of(entry.build()));
        } catch (IOException e) {
            if (Files.getFileStore(path).supportsFileAttributeView("acl")) {
                throw e;
            }
        }
    }

    /** Not the file's owner, which in an elevated process is the group of administrators. */
    private static synchronized UserPrincipal user() throws IOException {
        if (user == null) {
            UserPrincipalLookupService accounts = FileSystems.getDefault().getUserPrincipalLookupService();
            String name = System.getProperty("user.name");
            try {
                // A bare name may also be that of the computer, or of a local account beside the domain's.
                user = accounts.lookupPrincipalByName(System.getenv("USERDOMAIN") + "\\" + name);
            } catch (UserPrincipalNotFoundException unsetOrWorkgroup) {
                user = accounts.lookupPrincipalByName(name);
            }
        }
        return user;
    }
}
