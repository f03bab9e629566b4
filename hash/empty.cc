// Holds the library open until its first source lands.
