//! The table of texts that the cells of an xls workbook share. See [MS-XLS], sections 2.4.265 and 2.5.293.

const IS_WIDE: usize = 0x01;
const HAS_PHONETICS: usize = 0x04;
const HAS_STYLES: usize = 0x08;
/// The two counts that the table begins with.
const HEAD_BYTES: usize = 8;

/// A place in the table, which goes on from one record into the next.
struct Cursor<'a> {
    here: &'a [u8],
    further: &'a [&'a [u8]],
}

/// The number of characters in each text, as far as the table is sound.
pub(super) fn lengths(records: &[&[u8]]) -> Vec<u16> {
    let mut cursor = Cursor {
        here: &[],
        further: records,
    };
    cursor.skip(HEAD_BYTES);
    std::iter::from_fn(|| cursor.text()).collect()
}

impl Cursor<'_> {
    /// Passes one text, and returns its length.
    fn text(&mut self) -> Option<u16> {
        let length = self.number(2)?;
        let flags = self.number(1)?;
        let styles = self.number(if flags & HAS_STYLES == 0 { 0 } else { 2 })?;
        let phonetics = self.number(if flags & HAS_PHONETICS == 0 { 0 } else { 4 })?;
        let mut width = 1 + (flags & IS_WIDE);
        let mut left = length;
        while left * width > self.here.len() {
            left -= self.here.len() / width;
            self.here = self.further.split_off_first()?;
            // Characters that go on in another record say anew how wide they are.
            width = 1 + (self.number(1)? & IS_WIDE);
        }
        self.skip(left * width)?;
        self.skip(4 * styles)?;
        self.skip(phonetics)?;
        u16::try_from(length).ok()
    }

    /// With its lowest byte first.
    fn number(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.here.is_empty() {
                self.here = self.further.split_off_first()?;
            }
            Some(number | usize::from(*self.here.split_off_first()?) << (8 * place))
        })
    }

    fn skip(&mut self, bytes: usize) -> Option<()> {
        (0..bytes).try_for_each(|_| self.number(1).map(drop))
    }
}
