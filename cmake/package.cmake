# What `cmake --install` installs, and the Debian package that CPack makes of it. The pages, the
# judge's harnesses and its table of languages are inside the program.

set(files ${PROJECT_SOURCE_DIR}/config/package)
install(TARGETS odeon DESTINATION bin)
install(FILES ${files}/odeon.service DESTINATION lib/systemd/system)
install(FILES ${files}/odeon.sysusers DESTINATION lib/sysusers.d RENAME odeon.conf)
install(FILES ${files}/odeon.toml DESTINATION share/odeon)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/odeon)
install(FILES LICENSE DESTINATION share/doc/odeon RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/odeon)
install(FILES config/languages.toml config/odeon.example.toml DESTINATION share/doc/odeon/config)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Odeon project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server for live, contended state")
set(CPACK_PACKAGE_DESCRIPTION
    "Live comments, an online judge with contests, parking reservations and a\n"
    "pastebin, on durable actors. One node needs no other service.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, systemd | systemd-sysusers")
# The judge's languages. One that is missing is not offered.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates
       default-jdk-headless esbuild g++ node-lodash nodejs python3 python3-sortedcontainers)
# For a cluster, for importing lots, and for importing statements in LaTeX.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "etcd-server, gdal-bin, pandoc")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${files}/postinst ${files}/prerm ${files}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
