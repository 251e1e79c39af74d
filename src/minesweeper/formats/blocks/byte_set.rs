//! The bytes that occur in a block.

/// A set of bytes. Most layouts need a particular character, so the set of a block's bytes rules
/// them out without searching the block again.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    /// The bytes that occur in any of the `texts`.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut occurs = [false; 256];
        for text in texts {
            for byte in text.bytes() {
                occurs[usize::from(byte)] = true;
            }
        }
        Self(occurs)
    }

    /// Whether the texts may have `character`. The answer is exact for ASCII.
    #[inline]
    pub fn may_have(&self, character: char) -> bool {
        character.encode_utf8(&mut [0; 4]).bytes().all(|byte| self.0[usize::from(byte)])
    }

    /// Whether the texts may have any of these `characters`.
    #[inline]
    pub fn may_have_any(&self, characters: &[char]) -> bool {
        characters.iter().any(|&character| self.may_have(character))
    }
}
